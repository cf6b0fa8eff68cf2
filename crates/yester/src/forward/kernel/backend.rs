//! Choosing an instruction set at run time.

use fearless_simd::Level;

use super::lanes::{Lanes, Words};

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub(in crate::forward) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(fearless_simd::WasmSimd128),
    Words(Words),
    #[cfg(test)]
    Emulated512(super::emulated::Emulated512),
}

macro_rules! with_lanes {
    ($backend:expr, $lanes:ident => $body:expr) => {
        match $backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512($lanes) => $body,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2($lanes) => $body,
            #[cfg(target_arch = "aarch64")]
            Backend::Neon($lanes) => $body,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Backend::Simd128($lanes) => $body,
            Backend::Words($lanes) => $body,
            #[cfg(test)]
            Backend::Emulated512($lanes) => $body,
        }
    };
}
pub(in crate::forward) use with_lanes;

impl Backend {
    /// Widest first.
    pub(in crate::forward) fn available() -> impl Iterator<Item = Self> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            crate::simd::level().as_avx512().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            crate::simd::level().as_avx2().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            crate::simd::level().as_neon().map(Self::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            crate::simd::level().as_wasm_simd128().map(Self::Simd128),
            Some(Self::Words(Words)),
            #[cfg(test)]
            Some(Self::Emulated512(super::emulated::Emulated512)),
        ];
        all.into_iter().flatten()
    }

    pub(in crate::forward) fn widest() -> Self {
        Self::widest_within(usize::MAX)
    }

    /// The widest whose vectors are at most `words` long.
    pub(in crate::forward) fn widest_within(words: usize) -> Self {
        Self::available().find(|backend| backend.words() <= words).unwrap_or(Self::Words(Words))
    }

    /// For code that needs more than bits. Plain words stand for the least that the target has.
    pub(in crate::forward) fn level(self) -> Level {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(token) => Level::Avx2(token),
            Self::Words(_) => Level::baseline(),
            #[allow(unreachable_patterns, reason = "a target may have nothing wider")]
            _ => crate::simd::level(),
        }
    }

    pub(in crate::forward) fn name(self) -> &'static str {
        match self.words() {
            8 => "AVX-512",
            4 => "AVX2",
            2 if cfg!(target_family = "wasm") => "SIMD128",
            2 => "NEON",
            _ => "64-bit words",
        }
    }

    pub(in crate::forward) fn words(self) -> usize {
        fn words<L: Lanes>(_: L) -> usize {
            L::WORDS
        }
        with_lanes!(self, lanes => words(lanes))
    }
}
