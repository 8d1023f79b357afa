//! Prose from the Fluent files, as [`Text`].
//!
//! A message may use `**strong**` and `` `code` ``. Texts given as arguments are put in after that
//! markup is read, so nothing in them is ever taken for it.

mod names;
mod seat_names;

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use bettler_render::{Back, Style};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

use crate::ids::GameKind;
use crate::mode::Mode;
use crate::port::{Abilities, CommandStyle, Language, Platform, Span, Text};

pub use names::{clean, clean_name, likeness, tagged, tell_apart};
pub use seat_names::{Score, SeatNames};

/// One Fluent file in every language, in the order of [`Language::ALL`].
type Texts = [&'static str; Language::ALL.len()];

/// `texts!("room")` is `room.ftl` from each folder of `locales`.
macro_rules! texts {
    ($name:literal) => {
        [
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/en/", $name, ".ftl")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/locales/de/", $name, ".ftl")),
        ]
    };
}

const FILES: &[Texts] = &[
    texts!("commands"),
    texts!("refusals"),
    texts!("room"),
    texts!("table"),
    texts!("several-tables"),
    texts!("slow"),
    texts!("premoves"),
    texts!("opponents"),
    texts!("daily"),
    texts!("events"),
    texts!("club"),
    texts!("user-app"),
    texts!("pictures"),
    texts!("terminal"),
    texts!("teach"),
    texts!("coach"),
    texts!("coach-climbing"),
    texts!("coach-sheepshead"),
    texts!("climbing"),
    texts!("bettler"),
    texts!("teach-bettler"),
    texts!("president"),
    texts!("teach-president"),
    texts!("karuta"),
    texts!("teach-karuta"),
    texts!("sheepshead"),
    texts!("teach-sheepshead"),
];

/// Stand-ins for text arguments count up from this private-use character.
const FIRST_PLACEHOLDER: u32 = 0xE000;

pub fn sources(language: Language) -> impl Iterator<Item = &'static str> {
    FILES.iter().map(move |texts| texts[language as usize])
}

type Bundle = FluentBundle<Arc<FluentResource>>;

static BUNDLES: LazyLock<[Bundle; Language::ALL.len()]> = LazyLock::new(|| {
    let parsed = Language::ALL.map(|language| sources(language).map(parse).collect());
    Language::ALL.map(|language| bundle(language, &parsed))
});

fn parse(source: &str) -> Arc<FluentResource> {
    Arc::new(FluentResource::try_new(source.to_owned()).unwrap_or_else(|(resource, _)| resource))
}

fn bundle(language: Language, parsed: &[Vec<Arc<FluentResource>>]) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![language.code().parse().unwrap_or_default()]);
    // Adapters isolate the direction of people's text; no other argument needs it.
    bundle.set_use_isolating(false);
    // What a language lacks stays English.
    for resource in parsed[Language::English as usize].iter().chain(&parsed[language as usize]) {
        bundle.add_resource_overriding(resource.clone());
    }
    bundle
}

/// `say!(locale, "key", name = value)` formats a message. `name` alone stands for `name = name`.
#[macro_export]
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($locale:expr, $key:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $locale.format($key, vec![$((stringify!($name), $crate::prose::Argument::from($crate::prose::say!(@value $name $($value)?)))),*])
    };
}

pub use say;

pub enum Argument {
    Number(i64),
    /// Chooses among a message's variants.
    Selector(Cow<'static, str>),
    Text(Text),
}

macro_rules! number_arguments {
    ($($number:ty),*) => {$(
        impl From<$number> for Argument {
            fn from(number: $number) -> Argument {
                Argument::Number(number as i64)
            }
        }
    )*};
}
number_arguments!(u8, u16, i32, u32, i64, u64, usize);

impl From<&'static str> for Argument {
    fn from(selector: &'static str) -> Argument {
        Argument::Selector(selector.into())
    }
}

impl From<bool> for Argument {
    fn from(yes: bool) -> Argument {
        Argument::from(if yes { "yes" } else { "no" })
    }
}

impl From<Text> for Argument {
    fn from(text: Text) -> Argument {
        Argument::Text(text)
    }
}

/// How to speak to a reader: on which platform, in which language, and about which game.
#[derive(Clone, Copy)]
pub struct Locale<'a> {
    platform: Option<&'a Abilities>,
    game: GameKind,
    language: Language,
    /// How to draw for them; `None` if they want no pictures.
    style: Option<Style>,
    /// People go by their nicknames in this server.
    server: Option<&'a str>,
}

impl<'a> Locale<'a> {
    /// For words that are the same everywhere.
    pub fn neutral() -> Locale<'static> {
        let (game, language) = (GameKind::default(), Language::default());
        Locale { platform: None, game, language, style: Some(Style::default()), server: None }
    }

    /// `None` if that platform is switched off.
    pub fn on(platforms: &'a [Abilities], platform: &Platform) -> Option<Locale<'a>> {
        let platform = platforms.iter().find(|abilities| abilities.platform == *platform)?;
        Some(Locale { platform: Some(platform), ..Locale::neutral() })
    }

    pub fn about(self, game: GameKind) -> Locale<'a> {
        Locale { game, ..self }
    }

    pub fn speaking(self, language: Language) -> Locale<'a> {
        Locale { language, ..self }
    }

    pub fn in_server(self, server: Option<&'a str>) -> Locale<'a> {
        Locale { server, ..self }
    }

    pub fn server(self) -> Option<&'a str> {
        self.server
    }

    /// `None` asks for no pictures.
    pub fn with_style(self, style: Option<Style>) -> Locale<'a> {
        Locale { style, ..self }
    }

    pub(crate) fn with_back(self, back: Back) -> Locale<'a> {
        Locale { style: self.style.map(|style| Style { back, ..style }), ..self }
    }

    pub fn language(self) -> Language {
        self.language
    }

    /// `None` if there are to be no pictures.
    pub fn style(self) -> Option<Style> {
        self.style.filter(|_| self.can(|it| it.pictures))
    }

    /// Like [`style`](Self::style), but also where the platform draws scenes itself.
    pub fn table_style(self) -> Option<Style> {
        self.style.filter(|_| self.can(|it| it.pictures || it.scenes))
    }

    pub fn game(self) -> GameKind {
        self.game
    }

    pub fn platform(self) -> Option<&'a Abilities> {
        self.platform
    }

    pub fn can(self, ability: fn(&Abilities) -> bool) -> bool {
        self.platform.is_some_and(ability)
    }

    fn bundle(self) -> &'static Bundle {
        &BUNDLES[self.language as usize]
    }

    pub fn has(self, key: &str) -> bool {
        self.bundle().has_message(key)
    }

    /// English words from outside these files. The message `key`, if there is one, gets them as
    /// `$given` and may translate them.
    pub fn translated(self, key: &str, given: Text) -> Text {
        if self.has(key) { self.format(key, vec![("given", given.into())]) } else { given }
    }

    /// A permission, given by its English name in the platform's settings.
    pub fn permission(self, name: &str) -> Text {
        let key = format!("permission-{}", name.to_lowercase().replace(' ', "-"));
        self.translated(&key, Text::plain(name))
    }

    /// A number that was written with a decimal point.
    pub fn decimal(self, number: &str) -> String {
        number.replace('.', &self.format("decimal-mark", Vec::new()).to_string())
    }

    /// The game's own message `GAME-key` if it has one, or else the shared `key`.
    pub fn of_game(self, key: &str) -> Text {
        let own = format!("{}-{key}", self.game.name());
        self.format(if self.has(&own) { &own } else { key }, Vec::new())
    }

    /// Every message also gets the prefixes of commands: `$cmd` for a game's, `$room` for the room's,
    /// `$manage` for a table's, `$match` for finding a game, `$mod` for moderators', `$daily`, `$club`,
    /// and `$gamecmd` for those that must name their game. It gets the selectors
    /// `$slash`, `$buttons`, `$scenes`, `$invites` and `$race`.
    pub fn format(self, key: &str, arguments: Vec<(&'static str, Argument)>) -> Text {
        let (mut args, mut texts) = (FluentArgs::with_capacity(arguments.len()), Vec::new());
        for (name, argument) in arguments {
            match argument {
                Argument::Number(number) => args.set(name, number),
                Argument::Selector(selector) => args.set(name, selector),
                Argument::Text(text) => {
                    let placeholder = char::from_u32(FIRST_PLACEHOLDER + texts.len() as u32);
                    args.set(name, String::from_iter(placeholder));
                    texts.push(text);
                }
            }
        }
        let (bundle, mut errors) = (self.bundle(), Vec::new());
        let pattern = bundle.get_message(key).and_then(|message| message.value());
        let mut formatted = pattern.map(|it| bundle.format_pattern(it, Some(&args), &mut errors));
        // Most messages use no shared argument, and adding those would double their cost.
        if !std::mem::take(&mut errors).is_empty() {
            self.add_shared_arguments(&mut args);
            formatted = pattern.map(|it| bundle.format_pattern(it, Some(&args), &mut errors));
        }
        debug_assert!(formatted.is_some() && errors.is_empty(), "message {key}: {errors:?}");
        read_markup(formatted.as_deref().unwrap_or(key), &texts)
    }

    fn add_shared_arguments(self, args: &mut FluentArgs) {
        let style = self.platform.map_or(CommandStyle::Typed(""), |abilities| abilities.commands);
        let typed = if let CommandStyle::Typed(prefix) = style { Some(prefix) } else { None };
        let group = |name| Cow::Owned([typed.unwrap_or("/"), name, " "].concat());
        let selector = |yes| Cow::Borrowed(if yes { "yes" } else { "no" });
        let shared = [
            ("daily", group("daily")),
            ("club", group("club")),
            ("gamecmd", group(self.game.name())),
            ("cmd", typed.map_or_else(|| group(self.game.name()), Cow::Borrowed)),
            ("manage", typed.unwrap_or("/cards table ").into()),
            ("match", typed.unwrap_or("/match ").into()),
            ("mod", typed.unwrap_or("/cards mod ").into()),
            ("room", typed.unwrap_or("/cards ").into()),
            ("slash", selector(style == CommandStyle::Slash)),
            ("buttons", selector(self.can(|it| it.buttons))),
            ("scenes", selector(self.can(|it| it.scenes))),
            ("invites", selector(self.can(|it| it.invites))),
            ("race", selector(self.game.mode() == Mode::RACE)),
        ];
        for (name, value) in shared {
            if args.get(name).is_none() {
                args.set(name, value);
            }
        }
    }
}

fn read_markup(formatted: &str, texts: &[Text]) -> Text {
    let text_for = |it: char| texts.get(u32::from(it).checked_sub(FIRST_PLACEHOLDER)? as usize);
    let mut spans = Vec::new();
    let mut push = |span: Span| match (spans.last_mut(), span) {
        (Some(Span::Plain(run)), Span::Plain(more))
        | (Some(Span::Strong(run)), Span::Strong(more))
        | (Some(Span::Code(run)), Span::Code(more)) => run.push_str(&more),
        (_, span) => spans.push(span),
    };
    for (outside, stretch) in [true, false].into_iter().cycle().zip(formatted.split("**")) {
        for (in_code, run) in [false, true].into_iter().cycle().zip(stretch.split('`')) {
            let style = match (in_code, outside) {
                (true, _) => Span::Code,
                (false, true) => Span::Plain,
                (false, false) => Span::Strong,
            };
            for piece in run.split_inclusive(|letter| text_for(letter).is_some()) {
                let mut letters = piece.chars();
                let text = letters.next_back().and_then(text_for);
                let own = if text.is_some() { letters.as_str() } else { piece };
                if !own.is_empty() {
                    push(style(own.to_owned()));
                }
                for span in text.into_iter().flat_map(|text| &text.0) {
                    match span {
                        Span::Plain(words) => push(style(words.clone())),
                        span => push(span.clone()),
                    }
                }
            }
        }
    }
    Text(spans)
}
