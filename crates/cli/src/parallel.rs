//! Shares the making of long output among the cores, and keeps its order.

use crate::output::Output;
use gfxlens_analysis::Function;
use gfxlens_decoder::Target;
use gfxlens_input::Input;
use rayon::prelude::*;
use std::io;
use std::ops::Range;

/// About so much output is made at once, while as much again is written.
const ROUND_BYTES: usize = 2 << 20;
/// A round has so many batches for each thread, so that none waits long for another.
const BATCHES_PER_THREAD: usize = 2;
const FEWEST_BATCH_BYTES: usize = 16 << 10;
/// A batch may give so many times the output that was expected of it.
const LEEWAY: usize = 4;

/// Neighbouring jobs for one thread.
struct Batch<J, R> {
    jobs: Vec<J>,
    buffer: Vec<u8>,
    /// With the bytes of code that were done. `None` if the output outgrew its room.
    results: Option<(Vec<R>, usize)>,
}

/// How to cut some work up.
#[derive(Clone, Copy)]
pub struct Sharing {
    threads: usize,
    /// How many bytes of output a byte of code gives, roughly.
    growth: usize,
}

impl Sharing {
    pub fn new(code_bytes: usize, growth: usize) -> Sharing {
        // Short work is over before the threads would have started.
        let is_long = code_bytes.saturating_mul(growth) > ROUND_BYTES;
        Sharing { threads: if is_long { rayon::current_num_threads() } else { 1 }, growth }
    }

    /// The bytes of code that a batch should have, and so a job at most.
    pub fn job_size(self) -> usize {
        self.batch_bytes() / self.growth
    }

    fn batch_bytes(self) -> usize {
        (ROUND_BYTES / (BATCHES_PER_THREAD * self.threads)).max(FEWEST_BATCH_BYTES)
    }

    /// Does what calling `write` for each job in turn would, and gives each result to `take`.
    /// `size` tells how many bytes of code a job has.
    pub fn write_all<J: Send + Sync, R: Send>(
        self,
        mut jobs: impl Iterator<Item = J>,
        size: impl Fn(&J) -> usize,
        write: impl Fn(&J, &mut Output) -> io::Result<R> + Sync,
        output: &mut Output,
        mut take: impl FnMut(R),
    ) -> io::Result<()> {
        if self.threads == 1 {
            return jobs.try_for_each(|job| write(&job, output).map(&mut take));
        }
        let (file, room) = (output.file().map(String::from), LEEWAY * self.batch_bytes());
        let make = |batch: &mut Batch<J, R>| {
            let mut part = Output::part(std::mem::take(&mut batch.buffer), file.clone(), room);
            let results = batch.jobs.iter().map(|job| write(job, &mut part)).collect();
            batch.results = io::Result::ok(results).map(|results| (results, part.code_done));
            batch.buffer = part.buffer;
        };
        let new_round = || -> Vec<Batch<J, R>> {
            let batch = |_| Batch { jobs: Vec::new(), buffer: Vec::new(), results: None };
            (0..ROUND_BYTES / self.batch_bytes()).map(batch).collect()
        };
        let (mut making, mut made) = (new_round(), new_round());
        loop {
            let mut has_jobs = false;
            rayon::in_place_scope(|scope| {
                has_jobs = making.iter().any(|batch| !batch.jobs.is_empty());
                scope.spawn(|_| making.par_iter_mut().for_each(make));
                for batch in &mut made {
                    batch.hand_over(&write, output, &mut take)?;
                    batch.fill(&mut jobs, &size, self.job_size());
                    has_jobs |= !batch.jobs.is_empty();
                }
                io::Result::Ok(())
            })?;
            if !has_jobs {
                return Ok(());
            }
            std::mem::swap(&mut making, &mut made);
        }
    }
}

/// [Shares](Sharing::write_all) the functions of an input that has been split.
pub fn for_each_function<R: Send>(
    input: &Input,
    target: Target,
    output: &mut Output,
    write: impl Fn(&Function, &mut Output) -> io::Result<R> + Sync,
    take: impl FnMut(R),
) -> io::Result<()> {
    let size = |body: &Range<usize>| -> usize {
        input.regions()[body.clone()].iter().map(|region| region.bytes().len()).sum()
    };
    let write = |body: &Range<usize>, output: &mut Output| {
        output.code_done += size(body);
        write(&Function::new(input, body.clone(), target), output)
    };
    // Analysis says little of a byte, but takes longer over it than a listing does.
    Sharing::new(input.as_part().total_size, 12).write_all(
        input.bodies(),
        size,
        write,
        output,
        take,
    )
}

impl<J, R> Batch<J, R> {
    fn fill(
        &mut self,
        jobs: &mut impl Iterator<Item = J>,
        size: impl Fn(&J) -> usize,
        wanted: usize,
    ) {
        /// A job has some output however little code it has, such as its function's name.
        const OVERHEAD: usize = 32;
        let mut filled = 0;
        while filled < wanted
            && let Some(job) = jobs.next()
        {
            filled += size(&job) + OVERHEAD;
            self.jobs.push(job);
        }
    }

    /// Names can make output of any length. Such a batch is made again here, where it can be written as it comes.
    fn hand_over(
        &mut self,
        write: impl Fn(&J, &mut Output) -> io::Result<R>,
        output: &mut Output,
        mut take: impl FnMut(R),
    ) -> io::Result<()> {
        match self.results.take() {
            Some((results, code_done)) => {
                output.code_done += code_done;
                output.append(&mut self.buffer)?;
                results.into_iter().for_each(take);
            }
            None => self.jobs.iter().try_for_each(|job| write(job, output).map(&mut take))?,
        }
        self.jobs.clear();
        self.buffer.clear();
        Ok(())
    }
}
