//! Repeats a failed request, with back-off.

use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};

use crate::request_error::RequestError;

const BACKOFF: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(250))
    .with_max_delay(Duration::from_secs(15));

/// Makes a request at most `tries` times, until the homeserver accepts or refuses it. `what`
/// completes "cannot …" in the log.
pub(crate) async fn retry<T, F: Future<Output = Result<T, RequestError>>>(
    what: &str,
    tries: usize,
    request: impl FnMut() -> F,
) -> Result<T, RequestError> {
    run(what, BACKOFF.with_max_times(tries - 1), request, RequestError::is_retryable).await
}

/// Repeats a request for as long as it fails with an error that `should_retry` accepts.
pub(crate) async fn retry_while<T, F: Future<Output = Result<T, RequestError>>>(
    what: &str,
    request: impl FnMut() -> F,
    should_retry: impl FnMut(&RequestError) -> bool,
) -> Result<T, RequestError> {
    run(what, BACKOFF.without_max_times(), request, should_retry).await
}

async fn run<T, F: Future<Output = Result<T, RequestError>>>(
    what: &str,
    backoff: ExponentialBuilder,
    request: impl FnMut() -> F,
    should_retry: impl FnMut(&RequestError) -> bool,
) -> Result<T, RequestError> {
    request
        .retry(backoff)
        .when(should_retry)
        .adjust(|error, wait| match error {
            RequestError::Limited(asked) => wait.and(Some(*asked)),
            _ => wait,
        })
        .notify(|error, wait| tracing::warn!("cannot {what}: {error}; trying again in {wait:?}"))
        .await
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use super::*;

    /// How many requests are made if each fails with `error`.
    async fn requests(tries: usize, error: impl Fn() -> RequestError) -> usize {
        let mut made = 0;
        let request = || {
            made += 1;
            std::future::ready(Err::<(), _>(error()))
        };
        retry("test", tries, request).await.unwrap_err();
        made
    }

    #[tokio::test]
    async fn a_refusal_is_final_and_a_rate_limit_sets_the_wait_but_adds_no_tries() {
        assert_eq!(requests(3, || RequestError::Refused(String::new())).await, 1);
        assert_eq!(requests(2, || RequestError::Transient(String::new())).await, 2);
        let (began, wait) = (Instant::now(), Duration::from_millis(400));
        assert_eq!(requests(2, || RequestError::Limited(wait)).await, 2);
        assert!(began.elapsed() >= wait);
    }
}
