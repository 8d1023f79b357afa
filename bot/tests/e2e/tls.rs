//! rustls panics at its first handshake if the build leaves its crypto provider in doubt. The
//! stand-in speaks no TLS, so these tests do.

use std::sync::Arc;

use bettler_testkit::discord::{Config, Discord};
use futures::{SinkExt, StreamExt};
use rcgen::{CertificateParams, KeyPair};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::crypto::{CryptoProvider, ring};
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer};
use tokio_rustls::rustls::{ClientConfig, RootCertStore, ServerConfig};
use tokio_rustls::server::TlsStream;
use tokio_tungstenite::Connector;

use crate::process::{Bot, Ended, TIMEOUT, finish, in_folder};

#[expect(deprecated, reason = "the Discord adapter uses ring")]
fn provider() -> CryptoProvider {
    ring::default_provider()
}

/// A TLS server on loopback with a certificate of its own making.
struct Server {
    listener: TcpListener,
    acceptor: TlsAcceptor,
    certificate: CertificateDer<'static>,
    pem: String,
}

impl Server {
    async fn start() -> Server {
        Server::showing(CertificateParams::new(["127.0.0.1".to_owned()]).unwrap()).await
    }

    async fn showing(about: CertificateParams) -> Server {
        let key = KeyPair::generate().unwrap();
        let made = about.self_signed(&key).unwrap();
        let (certificate, pem) = (made.der().clone(), made.pem());
        let key = PrivatePkcs8KeyDer::from(key.serialize_der());
        let config = ServerConfig::builder_with_provider(provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config = config.with_single_cert(vec![certificate.clone()], key.into()).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        Server { listener, acceptor: Arc::new(config).into(), certificate, pem }
    }

    fn url(&self, scheme: &str) -> String {
        format!("{scheme}://{}", self.listener.local_addr().unwrap())
    }

    async fn handshake(&self) -> std::io::Result<TlsStream<TcpStream>> {
        let caller = tokio::time::timeout(TIMEOUT, self.listener.accept()).await;
        self.acceptor.accept(caller.expect("nobody called")?.0).await
    }

    /// Runs `doctor` on a system that trusts this certificate or does not.
    async fn doctor(&self, config: &str, token: &str, trusted: bool) -> Ended {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("config.toml"), config).unwrap();
        let mut command = in_folder(folder.path(), token, &["doctor"]);
        if trusted {
            let file = folder.path().join("trusted.pem");
            std::fs::write(&file, &self.pem).unwrap();
            command.env("SSL_CERT_FILE", file);
        }
        let mut ended = tokio::task::spawn_blocking(|| finish(command));
        loop {
            tokio::select! {
                ended = &mut ended => return ended.unwrap(),
                _ = self.handshake() => {}
            }
        }
    }

    /// The bot has read our certificate, checked it, and said why it will not go on.
    async fn expect_distrust(&self, bot: &Bot) {
        let alert = self.handshake().await.expect_err("the bot trusts any certificate");
        assert!(alert.to_string().contains("UnknownCA"), "{alert}");
        bot.wait_for_log("UnknownIssuer").await;
    }
}

#[tokio::test]
async fn the_rest_client_completes_a_handshake_with_a_server_that_it_trusts() {
    let server = Server::start().await;
    provider().install_default().ok();
    let root = reqwest::Certificate::from_der(&server.certificate).unwrap();
    let client = reqwest::Client::builder().no_proxy().tls_certs_only([root]);
    let serve = async {
        let mut stream = server.handshake().await.unwrap();
        let mut request = Vec::new();
        while !request.ends_with(b"\r\n\r\n") {
            request.push(stream.read_u8().await.unwrap());
        }
        stream.write_all(b"HTTP/1.1 204 No Content\r\n\r\n").await.unwrap();
        stream.shutdown().await.unwrap();
    };
    let (answer, ()) = tokio::join!(client.build().unwrap().get(server.url("https")).send(), serve);
    assert_eq!(answer.unwrap().status(), 204);
}

#[tokio::test]
async fn the_websocket_stack_completes_a_handshake_with_a_server_that_it_trusts() {
    let server = Server::start().await;
    let mut roots = RootCertStore::empty();
    roots.add(server.certificate.clone()).unwrap();
    let config = ClientConfig::builder_with_provider(provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap();
    let config = config.with_root_certificates(roots).with_no_client_auth();
    let (url, connector) = (server.url("wss"), Some(Connector::Rustls(Arc::new(config))));
    let connect = tokio_tungstenite::connect_async_tls_with_config(url, None, false, connector);
    let accept = async { tokio_tungstenite::accept_async(server.handshake().await.unwrap()).await };
    let (client, accepted) = tokio::join!(connect, accept);
    let (mut client, mut accepted) = (client.unwrap().0, accepted.unwrap());
    accepted.send("hello".into()).await.unwrap();
    assert_eq!(client.next().await.unwrap().unwrap(), "hello".into());
}

#[tokio::test]
async fn the_binary_checks_the_certificate_of_the_rest_api() {
    let server = Server::start().await;
    let bot = Bot::start(&server.url("https"), "any.token", "");
    server.expect_distrust(&bot).await;
}

#[tokio::test]
async fn the_binary_checks_the_certificate_of_the_gateway_that_the_api_names() {
    let server = Server::start().await;
    let config = Config { gateway_url: Some(server.url("wss")), ..Config::default() };
    let discord = Discord::start_with(config).unwrap();
    let bot = Bot::start(&discord.api_url(), discord.token(), "");
    server.expect_distrust(&bot).await;
}

#[tokio::test]
async fn the_binary_checks_the_certificate_of_the_homeserver() {
    let server = Server::start().await;
    let account = "user = '@bot:localhost'\npassword = 'any'";
    let settings = format!("[matrix]\nhomeserver = '{}'\n{account}", server.url("https"));
    server.expect_distrust(&Bot::start_without_discord(&settings)).await;
}

#[tokio::test]
async fn doctor_names_what_is_wrong_with_a_platforms_certificate() {
    let matrix = |server: &Server| {
        let account = "user = '@bot:localhost'\npassword = 'any'";
        format!("[matrix]\nhomeserver = '{}'\n{account}", server.url("https"))
    };
    let names = |ended: Ended, flaw: &str| {
        ended.assert_says(1, &[flaw]);
        assert!(!ended.stdout.contains("the network"), "{}", ended.stdout);
    };
    let server = Server::start().await;
    let discord = format!("[discord]\napi_url = '{}'", server.url("https"));
    names(server.doctor(&discord, "any.token", false).await, "has an unknown issuer");
    names(server.doctor(&matrix(&server), "", false).await, "has an unknown issuer");

    let server = Server::showing(CertificateParams::new(["other".to_owned()]).unwrap()).await;
    names(server.doctor(&matrix(&server), "", true).await, "is for another host name");

    let mut old = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    old.not_after = rcgen::date_time_ymd(2001, 1, 1);
    let server = Server::showing(old).await;
    names(server.doctor(&matrix(&server), "", true).await, "has expired");
}
