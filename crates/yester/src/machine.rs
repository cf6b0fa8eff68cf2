//! What the machine, and the limits that this process runs under, leave for it to use.
//!
//! Each figure is read once, since that costs more than a small step.

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// For a machine that does not say how much memory it has.
const ASSUMED_MEMORY: u64 = 1 << 31;
/// The address space that a thread reserves, used or not: its stack, and an arena of glibc's.
const THREAD_BYTES: u64 = 72 << 20;

/// WebAssembly has neither threads nor a clock, and asking for either fails.
pub(crate) const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// The time since some fixed moment.
pub(crate) type Clock = fn() -> std::time::Duration;

/// The system's clock, if it has one.
#[cfg(any(feature = "search", feature = "media"))]
pub(crate) fn clock() -> Option<Clock> {
    static FIRST_READING: LazyLock<std::time::Instant> = LazyLock::new(std::time::Instant::now);
    let now: Clock = || FIRST_READING.elapsed();
    (!cfg!(target_family = "wasm")).then_some(now)
}

static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
static MEMORY: LazyLock<Memory> = LazyLock::new(Memory::read);
static ADDRESS_SPACE: LazyLock<u64> = LazyLock::new(|| spare_address_space().unwrap_or(u64::MAX));

/// So many threads, or one for each core; but no more than fit in a third of the address space.
pub(crate) fn threads(wanted: Option<NonZeroUsize>) -> usize {
    if !HAS_THREADS {
        return 1;
    }
    let room = usize::try_from(*ADDRESS_SPACE / 3 / THREAD_BYTES).unwrap_or(usize::MAX);
    wanted.map_or_else(|| *CORES, NonZeroUsize::get).min(room.max(1))
}

/// The memory of the machine, or of the process's container or job.
pub(crate) fn total_memory() -> u64 {
    MEMORY.total
}

/// The bytes that work on so many threads can take without being refused or killed.
pub(crate) fn safe_memory(threads: usize) -> u64 {
    let reserved = THREAD_BYTES.saturating_mul(threads as u64).min(*ADDRESS_SPACE / 2);
    MEMORY.available.min(*ADDRESS_SPACE - reserved) / 8 * 7
}

struct Memory {
    total: u64,
    available: u64,
}

impl Memory {
    fn read() -> Self {
        let system = System::new_with_specifics(
            RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
        );
        if system.total_memory() == 0 {
            return Self { total: ASSUMED_MEMORY, available: u64::MAX };
        }
        let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let limit = cgroup_limit(&groups, Path::new("/sys/fs/cgroup"));
        let total = system.total_memory().min(limit.unwrap_or(u64::MAX));
        // Some systems count only idle memory as available, though they would free more.
        Self { total, available: system.available_memory().clamp(total / 4, total) }
    }
}

/// The lowest limit on the process's control group or on any group above it, where systemd and Slurm
/// put theirs. `groups` has lines of `number:controllers:path`; version 2 names no controller.
fn cgroup_limit(groups: &str, root: &Path) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (folder, files) = match controllers {
            "" => (root.to_owned(), &["memory.max", "memory.high"][..]),
            _ if controllers.split(',').any(|it| it == "memory") => {
                (root.join("memory"), &["memory.limit_in_bytes"][..])
            }
            _ => return None,
        };
        // A container may see its own group at the root, where the walk ends.
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        let paths = groups.flat_map(|group| files.iter().map(move |file| group.join(file)));
        paths.filter_map(|it| fs::read_to_string(folder.join(it)).ok()?.trim().parse().ok()).min()
    };
    groups.lines().filter_map(limit).min()
}

/// What `ulimit -v` and `ulimit -d` leave, if either is set.
#[cfg(unix)]
fn spare_address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};

    let spare = |(resource, field): (Resource, &str)| {
        let limit = getrlimit(resource).current?;
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let used = status.lines().find_map(|line| line.strip_prefix(field)?.strip_suffix("kB"));
        Some(
            limit.saturating_sub(used.and_then(|it| it.trim().parse().ok()).unwrap_or(0_u64) << 10),
        )
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(spare).min()
}

#[cfg(not(unix))]
fn spare_address_space() -> Option<u64> {
    None
}

#[cfg(all(test, not(target_family = "wasm")))]
mod tests {
    use std::fs;

    use super::cgroup_limit;

    #[test]
    fn the_lowest_limit_above_the_process_counts() {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in [
            ("user.slice/memory.max", "4000\n"),
            ("user.slice/run.scope/memory.max", "max\n"),
            ("user.slice/other.scope/memory.high", "3000\n"),
            ("memory/memory.limit_in_bytes", "9000\n"),
            ("memory/slurm/job_7/memory.limit_in_bytes", "2000\n"),
            ("memory/slurm/job_7/step_0/memory.limit_in_bytes", "9223372036854771712\n"),
        ] {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        for (groups, limit) in [
            ("0::/user.slice/run.scope\n", Some(4000)),
            ("0::/user.slice/other.scope\n", Some(3000)),
            ("5:cpu:/user.slice\n4:memory:/slurm/job_7/step_0\n0::/\n", Some(2000)),
            ("4:cpu,memory:/docker/seen-as-the-root\n", Some(9000)),
            ("0::/\n", None),
            ("", None),
        ] {
            assert_eq!(cgroup_limit(groups, root.path()), limit, "{groups}");
        }
    }
}
