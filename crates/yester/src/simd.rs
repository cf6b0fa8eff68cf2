//! Which vector instructions this CPU has.

use std::sync::OnceLock;

use fearless_simd::Level;

/// The widest level. The environment can rule out AVX-512, so that one machine can measure both.
pub(crate) fn level() -> Level {
    static LEVEL: OnceLock<Level> = OnceLock::new();
    *LEVEL.get_or_init(|| {
        let widest = unreported_avx512().unwrap_or_else(Level::new);
        #[cfg(target_arch = "x86_64")]
        if std::env::var_os("YESTER_NO_AVX512").is_some() {
            return widest.as_avx2().map_or(widest, Level::Avx2);
        }
        widest
    })
}

/// `fearless_simd` takes a CPU without `xsaves` to lack AVX-512. Some virtual machines hide just
/// that feature, and would be left with AVX2.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
fn unreported_avx512() -> Option<Level> {
    macro_rules! has_all {
        ($($feature:tt)*) => { $(std::arch::is_x86_feature_detected!($feature))&&* };
    }
    let has_the_rest = has_all!(
        "adx" "aes" "avx512bitalg" "avx512bw" "avx512cd" "avx512dq" "avx512f" "avx512ifma"
        "avx512vbmi" "avx512vbmi2" "avx512vl" "avx512vnni" "avx512vpopcntdq" "bmi1" "bmi2"
        "cmpxchg16b" "fma" "fxsr" "gfni" "lzcnt" "movbe" "pclmulqdq" "popcnt" "rdrand" "rdseed"
        "sha" "vaes" "vpclmulqdq" "xsave" "xsavec" "xsaveopt"
    );
    // SAFETY: the list is that of the token in fearless_simd 1.3, to which the manifest keeps, less
    // `xsaves`. That adds only two instructions for an operating system's kernel. The compiler emits
    // them for nothing but their own intrinsics, which neither crate calls.
    has_the_rest.then(|| Level::Avx512(unsafe { fearless_simd::Avx512::assume_supported() }))
}

#[cfg(not(target_arch = "x86_64"))]
fn unreported_avx512() -> Option<Level> {
    None
}
