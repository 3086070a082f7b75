//! Finds a minimal failing subset, such as a minimal unsatisfiable subset (MUS).

/// While no count has held, each try is about this many times the one before.
const GROWTH: usize = 4;

/// An irreducible part of `candidates` that still `fails`, reaching no further down the list than
/// it must. All of them together must fail, and adding one must never cure a failure.
///
/// `needed` and `candidates` together always fail, and without any one of `needed` they do not.
/// Each round shortens `candidates`, and it ends when `needed` fails alone.
pub fn irreducible<T: Copy, E>(
    mut candidates: &[T],
    mut fails: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<Vec<T>, E> {
    let mut needed = Vec::new();
    loop {
        // The last of the shortest run that fails is needed, and nothing after it is.
        let run =
            least(candidates.len(), |count| fails(&[&needed, &candidates[..count]].concat()))?;
        let Some((&last, earlier)) = candidates[..run].split_last() else {
            return Ok(needed);
        };
        needed.push(last);
        candidates = earlier;
    }
}

/// The least count for which `holds`, given that it holds for `most` and for all above any that
/// holds.
///
/// The answer always lies in `fewest..=most`, and each try narrows that. Bisection would first try
/// half of a year's festivals, which is costly, while the answer is mostly a few. So tries start at
/// 0 and grow by `GROWTH`: none is more than that many times the answer, and their number is
/// logarithmic in the answer. Any factor above 1 would be right.
pub fn least<E>(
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
