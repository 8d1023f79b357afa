//! The TLS settings of both the REST client and the gateway, and why a certificate is refused.

use std::error::Error;
use std::io;
use std::sync::Arc;

use rustls::{CertificateError, ClientConfig, RootCertStore};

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

/// What is wrong with the server's certificate, if that is the cause of `error`.
pub(crate) fn certificate_flaw(error: &(dyn Error + 'static)) -> Option<&'static str> {
    let Some(rustls::Error::InvalidCertificate(flaw)) = error.downcast_ref() else {
        // The `source` of an `io::Error` skips the error that it wraps.
        return match error.downcast_ref::<io::Error>() {
            Some(wrapper) => certificate_flaw(wrapper.get_ref()?),
            None => certificate_flaw(error.source()?),
        };
    };
    Some(match flaw {
        CertificateError::UnknownIssuer => {
            "its certificate has an unknown issuer: it is self-made, this system lacks its CA \
             certificates, or a proxy on the way opens the connection"
        }
        CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. } => {
            "its certificate is for another host name"
        }
        CertificateError::Expired
        | CertificateError::ExpiredContext { .. }
        | CertificateError::NotValidYet
        | CertificateError::NotValidYetContext { .. } => {
            "its certificate has expired or is not valid yet, or this machine's clock is wrong"
        }
        _ => "its certificate is refused",
    })
}
