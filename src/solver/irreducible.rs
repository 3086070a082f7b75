//! Finds a minimal subset that fails a test, such as a minimal unsatisfiable subset (MUS) of a
//! formula's clauses.

/// [`least_count`] multiplies the count that it tests by about this factor, until it finds a count
/// for which `holds` is true.
const GROWTH: usize = 4;

/// Returns a subset of `candidates` for which `fails` is true, and from which no element can be
/// removed without making `fails` false. If there are several such subsets, this function prefers a
/// subset whose elements come early in `candidates`.
///
/// `fails` must be true for the whole list. It must also be monotonic: if a set fails, then so does
/// every larger set.
///
/// The loop keeps this invariant: `needed` and `candidates` together fail, but they no longer fail
/// if any element of `needed` is removed. Each round shortens `candidates`, so the loop ends. It
/// ends when `needed` fails on its own.
pub fn irreducible<T: Copy, E>(
    mut candidates: &[T],
    mut fails: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<Vec<T>, E> {
    let mut needed = Vec::new();
    loop {
        // Find the shortest prefix of `candidates` that fails together with `needed`. The last
        // element of that prefix is needed, and the candidates after it can be dropped.
        let prefix_length = least_count(candidates.len(), |count| {
            fails(&[&needed, &candidates[..count]].concat())
        })?;
        let Some((&last, earlier)) = candidates[..prefix_length].split_last() else {
            return Ok(needed);
        };
        needed.push(last);
        candidates = earlier;
    }
}

/// Returns the smallest count for which `holds` is true, by exponential search. `holds` must be
/// true for `most`, and if it is true for one count, it must be true for all larger counts.
///
/// The answer always lies in `fewest..=most`, and each test shrinks that range. Plain bisection
/// would start with a large count, such as half of a year's festivals. That test is costly, and the
/// answer is usually small. So the tested counts start at 0 and grow by the factor `GROWTH`. No
/// tested count is then more than `GROWTH` times the answer, and the number of tests is logarithmic
/// in the answer.
pub fn least_count<E>(
    mut most: usize,
    mut holds: impl FnMut(usize) -> Result<bool, E>,
) -> Result<usize, E> {
    let mut fewest = 0;
    while fewest < most {
        let halfway = fewest.midpoint(most);
        let count = halfway.min(GROWTH * fewest);
        if holds(count)? {
            most = count;
        } else {
            fewest = count + 1;
        }
    }
    Ok(most)
}
