//! A Tiled map as XML.

use std::io::{self, BufWriter, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesStart, BytesText, Event};

use super::document::{Document, Fields, Object, TileLayer, Tileset, numbers, wang_set};

type Xml<'a> = Writer<BufWriter<&'a mut dyn Write>>;

pub(super) fn write(document: &Document<'_>, writer: &mut dyn Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(BufWriter::new(writer), ' ', 1);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let header = [document.header(), vec![("infinite", 0.into())]].concat();
    element(&mut xml, "map", &header, &|xml| {
        document.tilesets.iter().try_for_each(|it| tileset(xml, it))?;
        document.tile_layers.iter().try_for_each(|it| tile_layer(xml, document, it))?;
        document.object_layers().try_for_each(|(fields, objects)| {
            element(xml, "objectgroup", &fields, &|xml| {
                objects.clone().try_for_each(|number| object(xml, document.object(number)))
            })
        })
    })?;
    writeln!(xml.get_mut())?;
    xml.get_mut().flush()
}

fn tileset(xml: &mut Xml<'_>, set: &Tileset) -> io::Result<()> {
    element(xml, "tileset", &set.fields, &|xml| {
        let size = numbers(&[("width", set.image_size.0), ("height", set.image_size.1)]);
        empty(xml, "image", &[vec![("source", set.image.as_str().into())], size].concat())?;
        set.tiles.iter().try_for_each(|fields| empty(xml, "tile", fields))?;
        if set.wang_ids.is_empty() {
            return Ok(());
        }
        let [fields, colour] = wang_set();
        element(xml, "wangsets", &Vec::new(), &|xml| {
            element(xml, "wangset", &fields, &|xml| {
                empty(xml, "wangcolor", &colour)?;
                set.wang_ids.iter().enumerate().try_for_each(|(tile, id)| {
                    let id = id.map(|it| it.to_string()).join(",");
                    empty(xml, "wangtile", &vec![("tileid", tile.into()), ("wangid", id.into())])
                })
            })
        })
    })
}

/// Tiled's CSV has a comma after every number but the last, and a line for each row.
fn tile_layer(xml: &mut Xml<'_>, document: &Document<'_>, layer: &TileLayer) -> io::Result<()> {
    let (rect, mut fields) = (document.map.walls.grid.rect(), layer.fields.clone());
    fields.extend((!layer.is_visible).then(|| ("visible", 0.into())));
    element(xml, "layer", &fields, &|xml| {
        element(xml, "data", &vec![("encoding", "csv".into())], &|xml| {
            xml.write_event(Event::Text(BytesText::new("\n")))?;
            rect.cells().try_for_each(|(x, y)| {
                let ends = (x + 1 == rect.width, y + 1 == rect.height);
                let after = if ends == (true, true) {
                    "\n"
                } else if ends.0 {
                    ",\n"
                } else {
                    ","
                };
                write!(xml.get_mut(), "{}{after}", document.tile_at(layer, x, y))
            })
        })
    })
}

fn object(xml: &mut Xml<'_>, Object { fields, corners }: Object) -> io::Result<()> {
    element(xml, "object", &fields, &|xml| {
        let Some(corners) = &corners else { return empty(xml, "point", &Vec::new()) };
        let points: Vec<_> = corners.iter().map(|(x, y)| format!("{x},{y}")).collect();
        empty(xml, "polygon", &vec![("points", points.join(" ").into())])
    })
}

fn tag(name: &'static str, fields: &Fields) -> BytesStart<'static> {
    let mut tag = BytesStart::new(name);
    for (name, value) in fields {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        tag.push_attribute((*name, text.as_str()));
    }
    tag
}

fn empty(xml: &mut Xml<'_>, name: &'static str, fields: &Fields) -> io::Result<()> {
    xml.write_event(Event::Empty(tag(name, fields)))
}

fn element<'a>(
    xml: &mut Xml<'a>,
    name: &'static str,
    fields: &Fields,
    content: &dyn Fn(&mut Xml<'a>) -> io::Result<()>,
) -> io::Result<()> {
    let start = tag(name, fields);
    xml.write_event(Event::Start(start.borrow()))?;
    content(xml)?;
    xml.write_event(Event::End(start.to_end()))
}
