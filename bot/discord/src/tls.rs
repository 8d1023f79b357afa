//! The TLS settings of both the REST client and the gateway.

use std::sync::Arc;

use rustls::{ClientConfig, RootCertStore};

/// Trusts Mozilla's root certificates, which are built in, so the system needs none.
pub(crate) fn config() -> ClientConfig {
    let roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
    #[expect(deprecated, reason = "sqlx builds ring already, and AWS-LC takes long to compile")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let mut config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .expect("ring supports the default TLS versions")
        .with_root_certificates(roots)
        .with_no_client_auth();
    config.alpn_protocols = vec![b"http/1.1".to_vec()];
    config
}
