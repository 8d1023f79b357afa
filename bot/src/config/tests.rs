use super::*;

const SECRET: &str = "s3cretS3cret.s3cret";

fn load(file: impl AsRef<[u8]>, variables: &[(&str, &str)]) -> Result<Config, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bettler.toml");
    std::fs::write(&path, file).unwrap();
    let variable = |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.into());
    let prefix = format!("{}, ", path.display());
    Config::load(Some(&path), variable).map_err(|error| format!("{error:#}").replace(&prefix, ""))
}

fn fault(file: &str) -> String {
    load(file, &[]).err().unwrap_or_else(|| panic!("this was accepted: {file}"))
}

fn token(file: impl AsRef<[u8]>, variables: &[(&str, &str)]) -> Option<String> {
    load(file, variables).unwrap().discord.map(|discord| discord.token)
}

#[test]
fn every_key_sets_its_value() {
    let file = "[database]\nurl = 'postgres://db/cards'\n\
                [discord]\ntoken = 'abc'\napi_url = 'http://127.0.0.1:8080/api/v10/'\n\
                requests_per_second = 1200\n\
                [play]\ncomputer_pause_ms = 2_000\nturn_seconds = 30\n\
                [limits]\ntables_per_server = 7\ncommands_per_second = 0";
    let Config { database_url, discord, host, .. } = load(file, &[]).unwrap();
    assert_eq!(database_url.as_deref(), Some("postgres://db/cards"));
    let discord = discord.unwrap();
    assert_eq!(discord.api_url.as_deref(), Some("http://127.0.0.1:8080"));
    assert_eq!(discord.requests_per_second, Some(1200));
    assert_eq!((host.computer_pause, host.turn), (Duration::from_secs(2), Duration::from_secs(30)));
    assert_eq!((host.tables_per_server, host.commands_per_second), (7, None));
}

#[test]
fn the_policy_and_the_contact_are_taken_only_in_a_form_that_is_safe_to_show() {
    let file = "[privacy]\nprivacy_url = 'HTTPS://bücher.example/für?a=b#c'\n\
                contact = ' Ann <ann@example.org> '\nkeep_servers_days = 2";
    let host = load(file, &[]).unwrap().host;
    assert_eq!(host.privacy_url.as_deref(), Some("https://xn--bcher-kva.example/f%C3%BCr?a=b#c"));
    assert_eq!(host.contact.as_deref(), Some("Ann <ann@example.org>"));
    assert_eq!(host.server_retention, Duration::from_secs(2 * 24 * 60 * 60));

    let long = "x".repeat(200);
    for (key, value, cause) in [
        ("privacy_url", "http://example.org", "https://"),
        ("privacy_url", "example.org/privacy", "https://"),
        ("privacy_url", "https://example.org/a b", "no space"),
        ("privacy_url", "https://example.org/>@everyone", "no space"),
        ("privacy_url", "https://discord.com@example.org", "no user name"),
        ("privacy_url", &format!("https://example.org/{long}"), "at most 200"),
        ("contact", "Ann\\nBob", "one line"),
        ("contact", &long, "at most 100"),
    ] {
        let fault = fault(&format!("[privacy]\n{key} = \"{value}\""));
        assert!(fault.starts_with(&format!("line 2: `{key}`")) && fault.contains(cause), "{fault}");
    }
}

#[test]
fn the_example_loads_and_shows_every_key_with_the_real_defaults() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../config.example.toml");
    let example = std::fs::read_to_string(path).unwrap();
    let config = load(&example, &[]).unwrap();
    assert_eq!(format!("{:?}", config.host), format!("{:?}", HostSettings::default()));
    assert!(config.discord.is_none() && config.matrix.is_none());
    assert_eq!((config.data_dir, config.database_url), (None, None));

    let uncommented = parse::keys().fold(example, |text, (_, key)| {
        let setting = format!("{key} = ");
        assert!(text.contains(&setting), "the example lacks {key}");
        text.replace(&format!("\n# {setting}"), &format!("\n{setting}"))
    });
    let config = load(uncommented, &[]).unwrap();
    assert!(config.discord.is_some() && config.matrix.is_some());
}

#[test]
fn the_environment_overrides_the_file_unless_it_is_blank() {
    let file = "[discord]\ntoken = 'file'";
    for (value, used) in
        [("env", "env"), (" Bot env\r\n", "env"), ("\"env\"", "env"), (" ", "file")]
    {
        assert_eq!(token(file, &[("DISCORD_TOKEN", value)]).as_deref(), Some(used));
    }
    assert_eq!(token("[discord]\ntoken = ''", &[]), None);
    let config = load("[database]\nurl = 'sqlite:a'", &[("DATABASE_URL", "sqlite:b")]).unwrap();
    assert_eq!(config.database_url.as_deref(), Some("sqlite:b"));
}

#[test]
fn monitoring_is_off_until_a_port_is_set_in_the_file_or_the_environment() {
    let port = |file, value| {
        load(file, &[("BETTLER_MONITORING_PORT", value)]).map(|config| config.monitoring_port)
    };
    let file = "[monitoring]\nport = 9464";
    assert_eq!((port("", ""), port(file, " ")), (Ok(None), Ok(Some(9464))));
    assert_eq!((port(file, "'80'"), port(file, "0")), (Ok(Some(80)), Ok(None)));
    for wrong in ["0.0.0.0:9464", "65536"] {
        assert!(port("", wrong).unwrap_err().contains("a whole number from 0 to 65535"));
    }
}

#[test]
fn the_way_an_editor_saves_the_file_changes_nothing() {
    let text = "# Grüße\n[discord]\ntoken = \"abc\"\n";
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for file in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.clone().into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.chars().map(|latin_1| latin_1 as u8).collect::<Vec<u8>>(),
    ] {
        assert_eq!(token(file, &[]).as_deref(), Some("abc"));
    }
    let garbled = load(b"data_dir = 'Gr\xfc\xdfe'", &[]).err().unwrap();
    assert_eq!(garbled, "line 1: `data_dir` above the first section is not in UTF-8");
}

#[test]
fn a_file_may_hold_1_mib_and_no_more() {
    let full = "#".repeat(MAX_FILE_BYTES);
    assert!(load(&full, &[]).is_ok());
    for extra in ["#", "ü"] {
        assert!(fault(&format!("{full}{extra}")).contains("it is over 1 MiB"));
    }
}

#[test]
fn a_wrong_key_gets_the_nearest_real_one() {
    for (file, advice) in [
        ("[play]\nturn_secnods = 3", "did you mean `turn_seconds` under [play]?"),
        ("[play]\nTurn-Seconds = 3", "did you mean `turn_seconds` under [play]?"),
        ("[discord]\nbot_token = 'x'", "did you mean `token` under [discord]?"),
        ("\nDISCORD_TOKEN = 'x'", "did you mean `token` under [discord]?"),
        ("\ntoken = 'x'", "it belongs under [discord]"),
        ("[play]\ndata_dir = 'x'", "it belongs above the first section"),
        ("[database]\nzzz = 1", "the keys there are `url`"),
        ("\n[discrod]", "did you mean [discord]?"),
        (
            "\n[zzz]",
            "the sections are [database], [discord], [matrix], [play], [limits], [computers], [privacy], [monitoring]",
        ),
        ("\n[[play]]", "write [play]"),
        ("\nplay = [1200, 90]", "write [play]"),
    ] {
        let fault = fault(file);
        assert!(fault.starts_with("line 2: ") && fault.ends_with(advice), "{fault}");
    }
}

#[test]
fn a_wrong_value_gets_its_key_its_line_and_its_cause() {
    assert_eq!(
        fault("[play]\n\nturn_seconds = -5"),
        "line 3: `turn_seconds` under [play] is -5, but must be a whole number from 1 to 86400, \
         without quotes"
    );
    for (file, key, cause) in [
        ("[play]\nturn_seconds = '90'", "`turn_seconds`", "without quotes"),
        ("[play]\nturn_seconds = 1.5", "`turn_seconds`", "whole number"),
        ("[play]\nturn_seconds = 90s", "`turn_seconds`", "whole number"),
        ("[discord]\ntoken = 5", "`token`", "text in quotes"),
        ("[discord]\ntoken = “abc”", "`token`", "straight quotes"),
        ("[discord]\ntoken\u{a0}= 'abc'", "`token`", "no-break space"),
        ("[discord]\napi_url = 'localhost:80'", "`api_url`", "http://"),
        ("[matrix]\nhomeserver = 'example.org'", "`homeserver`", "https://"),
        ("[matrix]\nuser = 'bettler'", "`user`", "@bettler:example.org"),
        ("[matrix]\ninvites_from = 'example.org'", "`invites_from`", "a list"),
        ("[matrix]\ninvites_from = ['@ann']", "`invites_from`", "accounts such as"),
        ("\ndata_dir = \"C:\\Users\"", "`data_dir`", "single quotes"),
        ("\ndata_dir = \"C:\\temp\"", "`data_dir`", "single quotes"),
        ("data_dir = 'a'\ndata_dir = 'b'", "`data_dir`", "duplicate"),
    ] {
        let fault = fault(file);
        assert!(fault.starts_with(&format!("line 2: {key}")) && fault.contains(cause), "{fault}");
    }
}

#[test]
fn the_first_fault_in_the_file_is_the_one_reported() {
    let unknown: String = (0..1000).rev().map(|n| format!("key{n} = 1\n")).collect();
    let text = format!("[play]\nturn_seconds = 7\n{unknown}[limits]\ntables_per_server = 0");
    let fault = fault(&text);
    assert!(fault.starts_with("line 3: there is no key `key999`"), "{fault}");
}

#[test]
fn suggestions_know_every_section() {
    let mut known = parse::keys()
        .map(|(section, key)| if section.is_empty() { key } else { section })
        .collect::<Vec<_>>();
    known.dedup();
    assert_eq!(known, serde_aux::serde_introspection::serde_introspect::<ConfigFile>());
}

#[test]
fn what_copying_from_a_page_did_to_any_line_is_named() {
    for (file, cause) in [
        ("```toml\n[play]\n```", "take out the lines that start with ```"),
        ("\u{a0}\n[play]", "no-break space"),
        ("[play]\u{a0}\n", "no-break space"),
        ("[limits]\nservers = [\n  “1”,\n]", "straight quotes"),
    ] {
        assert!(fault(file).contains(cause), "{}", fault(file));
    }
}

#[test]
fn no_fault_repeats_a_secret() {
    for file in [
        "[discord]\ntoken = SECRET",
        "[discord]\ntoken = \"SECRET",
        "[discord]\ntoken: SECRET",
        "[discord]\ntoken = 'SECRET SECRET'",
        "[discord]\ntoken =\nSECRET",
        "[discord]\nSECRET",
        "[discord]\ntokn = 'SECRET'",
        "[discord]\napi_url = 'SECRET'",
        "[matrix]\npassword = SECRET",
        "[matrix]\nuser = 'SECRET'",
        "[matrix]\ninvites_from = 'SECRET'",
        "[matrix]\npassword = ['SECRET']",
        "[computers]\nlearning = 'SECRET'",
        "discord = 'SECRET'",
        "[play]\nturn_seconds = 'SECRET'",
        "[database]\nurl = 'mysql://me:SECRET@db'",
        "[database]\nurl = postgres://me:SECRET@db?a=b",
    ] {
        let fault = fault(&file.replace("SECRET", SECRET));
        assert!(!fault.contains("s3cret"), "{fault}");
    }
}

#[test]
fn matrix_is_set_up_alone_and_needs_only_its_user() {
    let file = "[matrix]\nhomeserver = 'https://example.org/_matrix/client/'\n\
                user = '@bot:example.org'\npassword = 'file'\n\
                invites_from = ['@ann:example.org', 'example.com']";
    let config = load(file, &[("MATRIX_PASSWORD", "env")]).unwrap();
    assert!(config.discord.is_none());
    let matrix = config.matrix.unwrap();
    assert_eq!(matrix.homeserver.unwrap(), "https://example.org");
    assert_eq!(matrix.password.as_deref(), Some("env"));
    assert_eq!(matrix.invites_from.unwrap(), ["@ann:example.org", "example.com"]);

    let by_id = load("[matrix]\nuser = '@bot:example.org'", &[]).unwrap();
    assert_eq!(by_id.matrix.unwrap().homeserver, None);
    assert!(fault("[matrix]\nhomeserver = 'https://example.org'").contains("needs `user` under"));
    let alone = load("", &[("MATRIX_PASSWORD", "env")]).err().unwrap();
    assert!(alone.contains("needs `user` under"), "{alone}");
}
