//! Which vector instructions the kernels may use. This is the one place that asks the processor.

use std::sync::LazyLock;

/// The environment variable that caps the instruction set, by one of the [names](Isa::name).
pub(crate) const CAP_VARIABLE: &str = "RECURVE_ISA";

/// An instruction set that some kernel has a back end for, from the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Isa {
    /// Only what every processor of the target has.
    Portable,
    Neon,
    /// AVX2, with FMA and the bit instructions of its generation: BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// All of that, and AVX-512 F, BW, DQ and VL.
    Avx512,
}

impl Isa {
    const ALL: [Self; 4] = [Self::Portable, Self::Neon, Self::Avx2, Self::Avx512];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Neon => "neon",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// The widest one that the processor has and the cap allows.
    #[inline]
    pub(crate) fn in_use() -> Self {
        static WIDEST: LazyLock<Isa> = LazyLock::new(|| {
            // A sort cannot return an error, so it ignores a misspelt cap. The harness and the
            // command refuse one.
            let cap = Isa::cap().ok().flatten().unwrap_or(Isa::Avx512);
            let allowed = Isa::ALL.into_iter().filter(|&isa| isa <= cap && isa.is_present());
            allowed.max().unwrap_or(Isa::Portable)
        });
        *WIDEST
    }

    /// Whether a kernel may run these instructions.
    #[inline]
    pub(crate) fn is_usable(self) -> bool {
        match (self, Self::in_use()) {
            (Self::Neon, in_use) => in_use == Self::Neon,
            (wanted, in_use) => wanted <= in_use,
        }
    }

    /// Whether a kernel may use BMI2 and ADX, which the first processors with AVX2 lack.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub(crate) fn has_adx() -> bool {
        Self::Avx2.is_usable() && is_x86_feature_detected!("adx")
    }

    /// [`is_usable`](Self::is_usable), for a test. If an instruction set of this architecture is
    /// missing, it prints that the test is skipped, bypassing the capture of the test's output.
    #[cfg(test)]
    pub(crate) fn is_testable(self) -> bool {
        use std::io::Write;
        if !self.is_usable() && cfg!(target_arch = "x86_64") != (self == Self::Neon) {
            let (thread, name) = (std::thread::current(), self.name());
            let test = thread.name().unwrap_or("a test");
            let _ =
                writeln!(std::io::stderr(), "{test} skips {name}, which is not available here.");
        }
        self.is_usable()
    }

    /// The cap that the environment sets, if any.
    pub(crate) fn cap() -> Result<Option<Self>, String> {
        let Some(typed) = std::env::var_os(CAP_VARIABLE).filter(|typed| !typed.is_empty()) else {
            return Ok(None);
        };
        let name = typed.to_string_lossy().trim().to_lowercase().replace(['-', '_'], "");
        let known = Self::ALL.into_iter().find(|isa| isa.name() == name);
        known.map(Some).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            format!("{CAP_VARIABLE} is {typed:?}, which is no instruction set: choose from {names}")
        })
    }

    fn is_present(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        macro_rules! has {
            ($($feature:tt),+) => { $(is_x86_feature_detected!($feature))&&+ };
        }
        match self {
            Self::Portable => true,
            #[cfg(target_arch = "aarch64")]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => has!("avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.is_present() && has!("avx512f", "avx512bw", "avx512dq", "avx512vl")
            }
            _ => false,
        }
    }
}
