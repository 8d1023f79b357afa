use std::time::Duration;

use super::PostgresUrl;
use crate::finding::Severity;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");

fn read(query: &str, variables: &[(&str, &str)]) -> Result<PostgresUrl, String> {
    let variable = |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.into());
    let url = format!("postgresql://me:s3cret@db.example/cards?{}", query.replace("FILE", FILE));
    PostgresUrl::read(&url, variable).map_err(|error| error.to_string())
}

fn mode(address: &PostgresUrl) -> String {
    let options: sqlx::postgres::PgConnectOptions = address.url().parse().unwrap();
    format!("{:?}", options.get_ssl_mode())
}

fn warnings(address: &PostgresUrl) -> String {
    let warnings = address.notices.iter().filter(|it| it.severity == Severity::Warning);
    warnings.map(|it| it.what.as_str()).collect()
}

#[test]
fn each_way_to_ask_for_tls_gets_at_least_what_it_asks_for() {
    for (query, expected) in [
        ("", "Prefer"),
        ("sslmode=allow", "Prefer"),
        ("sslmode=require", "Require"),
        ("sslmode=no-verify", "Require"),
        ("ssl=true", "Require"),
        ("ssl=require", "Require"),
        ("sslnegotiation=direct", "Require"),
        ("sslmode=verify-full&sslnegotiation=direct", "VerifyFull"),
        ("sslmode=require&sslrootcert=FILE", "VerifyCa"),
        ("sslmode=require&channel_binding=require", "VerifyFull"),
        ("sslmode=require&channel_binding=prefer", "Require"),
        ("sslaccept=strict", "VerifyFull"),
        ("sslrootcert=system", "VerifyFull"),
        ("sslmode=disable&sslrootcert=system", "Disable"),
    ] {
        assert_eq!(mode(&read(query, &[]).unwrap()), expected, "{query}");
    }
    let variables = [("PGSSLMODE", "require"), ("PGCHANNELBINDING", "require")];
    assert_eq!(mode(&read("", &variables).unwrap()), "VerifyFull");
    assert_eq!(mode(&read("channel_binding=disable", &variables).unwrap()), "Require");
    assert_eq!(mode(&read("", &[("PGSSLROOTCERT", "system")]).unwrap()), "VerifyFull");
}

#[test]
fn what_cannot_be_honoured_is_refused_by_name() {
    for (query, cause) in [
        ("sslmode=required", "`sslmode` must be"),
        ("channel_binding=yes", "`channel_binding` must be"),
        ("sslmode=disable&channel_binding=require", "`channel_binding` needs TLS"),
        ("sslcrl=FILE", "`sslcrl` asks for a safeguard"),
        ("require_auth=scram-sha-256", "`require_auth` asks"),
        ("gssencmode=require", "`gssencmode` asks"),
        ("ssl_min_protocol_version=TLSv1.3", "`ssl_min_protocol_version` asks"),
        ("sslmode=verify-full&sslrootcert=no-such.pem", "`sslrootcert` names cannot be read"),
        ("connect_timeout=10s", "`connect_timeout` must be"),
    ] {
        let said = read(query, &[]).err().unwrap_or_else(|| panic!("{query} was accepted"));
        assert!(said.contains(cause), "{said}");
    }
    let several = PostgresUrl::read("postgres://me:a,b@one:5432,two:5432/cards", |_| None);
    assert!(several.err().unwrap().to_string().contains("several hosts"));
}

#[test]
fn what_has_less_effect_than_it_seems_is_named_without_its_value() {
    for (query, warning) in [
        (
            "pgbouncer=true&connection_limit=1&schema=s3cret",
            "`pgbouncer`, `connection_limit`, `schema`",
        ),
        ("sslmod=require", "`sslmod`"),
        ("password=half&s3cret", "not written as name=value"),
        ("sslrootcert=FILE", "`sslrootcert` has no effect"),
        ("sslmode=verify-ca&sslrootcert=FILE", "any host's certificate"),
    ] {
        let said = warnings(&read(query, &[]).unwrap());
        assert!(said.contains(warning) && !said.contains("s3cret"), "{query}: {said}");
    }
}

#[test]
fn the_other_parameters_arrive_as_they_were_written() {
    let query = "options=endpoint%3Dep-1%20-c%20a%3D%2B1&application_name=a%26b&connect_timeout=7";
    let address = read(query, &[]).unwrap();
    let options: sqlx::postgres::PgConnectOptions = address.url().parse().unwrap();
    assert_eq!(options.get_options(), Some("endpoint=ep-1 -c a=+1"));
    assert_eq!(options.get_application_name(), Some("a&b"));
    assert_eq!((address.connect_timeout, address.notices.len()), (Duration::from_secs(7), 0));
    assert_eq!(read("socket_timeout=0", &[]).unwrap().answer_timeout, Duration::from_secs(20));
}
