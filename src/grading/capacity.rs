//! How many submissions this machine can really run at once.

use std::path::Path;

/// A runtime's or a compiler's memory beside the limit that a case gets.
const OVERHEAD_MB: u64 = 256;

/// One job for each core that we may use, as far as memory allows.
pub fn usual_jobs(memory_mb: u64) -> usize {
    let variable = |name: &str| std::env::var(name).ok()?.parse::<u64>().ok().filter(|&value| value > 0);
    // This already respects CPU affinity and a container's quota.
    let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
    let cores = variable("SLURM_CPUS_PER_TASK")
        .or_else(|| variable("SLURM_CPUS_ON_NODE"))
        .map_or(cores, |granted| granted.min(cores));
    let granted = variable("SLURM_MEM_PER_NODE").or_else(|| Some(variable("SLURM_MEM_PER_CPU")? * cores));
    let free = granted.into_iter().chain(free_megabytes(Path::new("/"))).min();
    free.map_or(cores, |free| (free / (memory_mb + OVERHEAD_MB)).clamp(1, cores)) as usize
}

/// The least of what the kernel has free and what any control group above us allows.
fn free_megabytes(root: &Path) -> Option<u64> {
    let read = |path: &Path| std::fs::read_to_string(root.join(path)).unwrap_or_default();
    let meminfo = read("proc/meminfo".as_ref());
    let available = meminfo
        .lines()
        .find_map(|line| line.strip_prefix("MemAvailable:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok());
    let mut limits: Vec<u64> = available.map(|kilobytes| kilobytes >> 10).into_iter().collect();
    for line in read("proc/self/cgroup".as_ref()).lines() {
        let (mount, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        let limit = |group: &Path| read(&Path::new(mount).join(group).join(file)).trim().parse::<u64>().ok();
        limits.extend(
            Path::new(group.trim_start_matches('/')).ancestors().filter_map(limit).map(|bytes| bytes >> 20),
        );
    }
    limits.into_iter().min()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_tightest_limit_above_us_counts() {
        let root = tempfile::tempdir().unwrap();
        let write = |path: &str, text: &str| crate::files::write(&root.path().join(path), text).unwrap();
        assert_eq!(super::free_megabytes(root.path()), None);
        write("proc/meminfo", "MemTotal: 99 kB\nMemAvailable:   8388608 kB\n");
        assert_eq!(super::free_megabytes(root.path()), Some(8192));
        write("proc/self/cgroup", "4:memory:/old\n0::/job/step\n");
        write("sys/fs/cgroup/job/step/memory.max", "max\n");
        write("sys/fs/cgroup/job/memory.max", "1073741824\n");
        assert_eq!(super::free_megabytes(root.path()), Some(1024));
        write("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "536870912\n");
        assert_eq!(super::free_megabytes(root.path()), Some(512));
    }
}
