//! From the bytes of a file to upright shades of grey.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{
    ColorType, ImageBuffer, ImageDecoder, ImageFormat, ImageReader, Limits, Luma, imageops,
};

use super::grey::{Image, WHITE, check_size};
use crate::pattern::signature::{IMAGES, ImageKind, foreign};
use crate::{Error, Result};

/// Red, green and blue in brightness, as JPEG weighs them, out of 2^16.
const LUMA: [u32; 3] = [19_595, 38_470, 7_471];

type Greys = ImageBuffer<Luma<u16>, Vec<u16>>;

impl Image {
    /// Reads a PNG, JPEG, GIF, BMP or WebP file; of an animation, the first frame.
    ///
    /// The picture is turned as its EXIF data says, and laid over white where it is transparent. If
    /// that would leave it all white, its opaque parts are black.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        decode(bytes, [LUMA]).map(|[grey]| grey)
    }

    /// As [`read`](Self::read), but gives the red, the green and the blue, each as an image.
    pub fn read_rgb(bytes: &[u8]) -> Result<[Self; 3]> {
        decode(bytes, [[1 << 16, 0, 0], [0, 1 << 16, 0], [0, 0, 1 << 16]])
    }
}

/// An image for each way to weigh red, green and blue.
fn decode<const N: usize>(bytes: &[u8], weights: [[u32; 3]; N]) -> Result<[Image; N]> {
    Ok(decode_all(bytes, &weights)?.try_into().expect("there is one for each"))
}

fn decode_all(bytes: &[u8], weights: &[[u32; 3]]) -> Result<Vec<Image>> {
    let Some(kind) = ImageKind::of(bytes) else {
        let what = match foreign(bytes) {
            _ if bytes.is_empty() => "empty",
            Some((what, _)) => what,
            None => "not an image",
        };
        return Err(Error::Invalid(format!("the file is {what}; yester reads {IMAGES}")));
    };
    let (format, name) = match kind {
        ImageKind::Png => (ImageFormat::Png, "PNG"),
        ImageKind::Jpeg => (ImageFormat::Jpeg, "JPEG"),
        ImageKind::Gif => (ImageFormat::Gif, "GIF"),
        ImageKind::Bmp => (ImageFormat::Bmp, "BMP"),
        ImageKind::WebP => (ImageFormat::WebP, "WebP"),
    };
    // The bytes are in memory, so even a failure to read them is the file's fault.
    let damaged = |error: image::ImageError| {
        let detail = error.to_string();
        Error::Invalid(format!("the {name} image is damaged or cut short ({})", detail.trim()))
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(8 * Image::MAX_PIXELS);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let ((width, height), colour) = (decoder.dimensions(), decoder.color_type());
    check_size(width.into(), height.into())?;
    if is_cut_short(kind, bytes) {
        return Err(Error::Invalid(format!("the {name} image is cut short")));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);

    let no_room = |_| Error::TooLarge(format!("{width}x{height} pixels do not fit in memory"));
    let (mut samples, mut planes) = (Vec::new(), vec![Vec::new(); weights.len()]);
    samples.try_reserve_exact(decoder.total_bytes() as usize).map_err(no_room)?;
    for greys in &mut planes {
        greys.try_reserve_exact(width as usize * height as usize).map_err(no_room)?;
    }
    samples.resize(decoder.total_bytes() as usize, 0);
    decoder.read_image(&mut samples).map_err(damaged)?;
    planes.iter_mut().zip(weights).for_each(|(greys, &it)| flatten(&samples, colour, it, greys));
    // A white logo on a transparent ground would vanish, so its opacity is taken for darkness.
    if colour.has_alpha() && planes.iter().flatten().all(|&grey| grey == WHITE) {
        let is_opaque = |greys: &[u16]| greys.iter().all(|&grey| grey == 0);
        for greys in &mut planes {
            flatten(&samples, colour, [0; 3], greys);
            if is_opaque(greys) {
                greys.fill(WHITE);
            }
        }
    }
    drop(samples);

    let image = |greys| {
        let buffer = ImageBuffer::from_raw(width, height, greys).expect("there is a grey a pixel");
        let upright = upright(buffer, orientation);
        let (width, height) = (upright.width() as usize, upright.height() as usize);
        Image { width, height, greys: upright.into_raw() }
    };
    Ok(planes.into_iter().map(image).collect())
}

/// `DynamicImage::apply_orientation` would do, but only the generic code of its crate is optimised.
fn upright(mut image: Greys, orientation: Orientation) -> Greys {
    use Orientation::*;
    match orientation {
        Rotate90 | Rotate90FlipH => image = imageops::rotate90(&image),
        Rotate270 | Rotate270FlipH => image = imageops::rotate270(&image),
        Rotate180 => imageops::rotate180_in_place(&mut image),
        FlipVertical => imageops::flip_vertical_in_place(&mut image),
        NoTransforms | FlipHorizontal => {}
    }
    if matches!(orientation, FlipHorizontal | Rotate90FlipH | Rotate270FlipH) {
        imageops::flip_horizontal_in_place(&mut image);
    }
    image
}

/// Replaces `greys` by the pixels, laid over white.
fn flatten(samples: &[u8], colour: ColorType, weights: [u32; 3], greys: &mut Vec<u16>) {
    let (size, channels) =
        (usize::from(colour.bytes_per_pixel()), usize::from(colour.channel_count()));
    let (has_colour, has_alpha) = (colour.has_color(), colour.has_alpha());
    let white = u32::from(WHITE);
    greys.clear();
    greys.extend(samples.chunks_exact(size).map(|pixel| {
        let channel = |at: usize| match size == channels {
            true => u32::from(pixel[at]) * 257,
            false => u16::from_ne_bytes([pixel[2 * at], pixel[2 * at + 1]]).into(),
        };
        let part = |at: usize| weights[at] * channel(if has_colour { at } else { 0 });
        let grey = (0..3).map(part).sum::<u32>() >> 16;
        let alpha = if has_alpha { channel(channels - 1) } else { white };
        (white - (white - grey) * alpha / white) as u16
    }));
}

/// The decoders of these two formats make up the pixels that are missing.
fn is_cut_short(kind: ImageKind, bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    match (kind, bytes) {
        (ImageKind::WebP, &[_, _, _, _, a, b, c, d, ref rest @ ..]) => {
            // The length counts a byte of padding that some writers leave out.
            rest.len() + 1 < u32::from_le_bytes([a, b, c, d]) as usize
        }
        (ImageKind::Jpeg, _) => {
            // The segments before the scan may hold a thumbnail, with an end of its own.
            let mut rest = &bytes[2..];
            while let &[0xFF, marker, high, low, ..] = rest
                && ![START_OF_SCAN, 0xFF].contains(&marker)
            {
                rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or(&[]);
            }
            !rest.windows(2).any(|pair| pair == END_OF_IMAGE)
        }
        _ => false,
    }
}
