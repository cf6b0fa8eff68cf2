//! [`Lanes::look_up`](super::lanes::Lanes::look_up) for each instruction set.

use fearless_simd::{Select, Simd, SimdBase, SimdInt, u8x16};

/// Each bit of a byte, over and over.
const BITS: [u8; 64] = *[[1, 2, 4, 8, 16, 32, 64, 128]; 8].as_flattened().first_chunk().unwrap();

#[inline]
pub(super) fn of_word(table: &[u8; 64], bytes: u64, bits: u64) -> u64 {
    let is_set = |at: u32| table[(bytes >> at) as usize % 64] >> ((bits >> at) % 8) & 1;
    (0..64).step_by(8).map(|at| (u64::from(is_set(at)) * 0xFF) << at).sum()
}

/// By shuffles of 16 bytes.
#[inline(always)]
pub(super) fn by_blocks<S: Simd, B>(simd: S, table: &[u8; 64], bytes: B, bits: B) -> B
where
    B: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = B>,
{
    let (index, zero) = (bytes & 15, B::splat(simd, 0));
    macro_rules! shuffled {
        ($table:expr, $index:expr) => {
            B::block_splat(u8x16::from_slice(simd, &$table[..16])).swizzle_dyn_within_blocks($index)
        };
    }
    let (is_even, is_low) = ((bytes & 16).simd_eq(zero), (bytes & 32).simd_eq(zero));
    let low = is_even.select(shuffled!(table, index), shuffled!(table[16..], index));
    let high = is_even.select(shuffled!(table[32..], index), shuffled!(table[48..], index));
    let bit = shuffled!(BITS, bits & 15);
    (is_low.select(low, high) & bit).simd_eq(bit).select(!zero, zero)
}

/// AVX-512 shuffles all 64 bytes at once, and ignores the rest of an index.
#[cfg(target_arch = "x86_64")]
pub(super) mod avx512 {
    use std::arch::x86_64::*;

    use fearless_simd::{SimdBase, u8x32, u8x64};

    use super::BITS;

    fearless_simd::kernel!(
        #[inline(always)]
        pub(in super::super) fn whole(
            simd: Avx512,
            table: &[u8; 64],
            bytes: __m512i,
            bits: __m512i,
        ) -> __m512i {
            let byte = _mm512_permutexvar_epi8(bytes, u8x64::from_slice(simd, table).into());
            let bit = _mm512_permutexvar_epi8(bits, u8x64::from_slice(simd, &BITS).into());
            _mm512_movm_epi8(_mm512_test_epi8_mask(byte, bit))
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub(in super::super) fn half(
            simd: Avx512,
            table: &[u8; 64],
            bytes: __m256i,
            bits: __m256i,
        ) -> __m256i {
            let (low, high) =
                (u8x32::from_slice(simd, &table[..32]), u8x32::from_slice(simd, &table[32..]));
            let byte = _mm256_permutex2var_epi8(low.into(), bytes, high.into());
            let bit = _mm256_permutexvar_epi8(bits, u8x32::from_slice(simd, &BITS[..32]).into());
            _mm256_cmpeq_epi8(_mm256_and_si256(byte, bit), bit)
        }
    );
}
