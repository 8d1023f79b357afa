//! The way from a finished match back to the lobby. Whoever asks for it is ready.

use bettler_engine::Seed;

use super::{
    Actor, Audience, Chair, Notice, Person, Presence, Result, Stage, Step, TableNotice,
    TableRefusal,
};
use crate::ids::PlayerId;
use crate::port::Place;

impl Step<'_> {
    pub(super) fn rematch(
        &mut self,
        actor: &Actor,
        scripted: Option<Seed>,
        busy: &[PlayerId],
        taken: &[Place],
    ) -> Result<()> {
        let table = &mut self.table;
        match table.stage {
            Stage::Finished(_) => {}
            // Someone else pressed first.
            Stage::Open if table.person(actor.player).is_some() => {
                let is_ready = table.match_number > 1 && scripted.is_none();
                return if is_ready { self.ready(actor) } else { Ok(()) };
            }
            Stage::Open => return Err(TableRefusal::OldLobby),
            _ => return Err(TableRefusal::NotFinished),
        }
        if table.person(actor.player).is_none() {
            return Err(TableRefusal::NotAtThisTable);
        } else if table.kicked.contains(&actor.player) {
            return Err(TableRefusal::WasKicked);
        }
        let plays_on = |person: &Person| {
            let free = !busy.contains(&person.id) && !table.kicked.contains(&person.id);
            person.id == actor.player || (person.presence == Presence::Here && free)
        };
        table.chairs.retain(|chair| chair.person().is_none_or(plays_on));
        for chair in &mut table.chairs {
            *chair = Chair { fills_in: chair.fills_in, ..Chair::new(chair.holder.clone()) };
        }
        let apart = table.people().filter(|person| table.plays_apart(person));
        let apart: Vec<_> = apart.map(|person| person.id).collect();
        for person in table.people_mut() {
            let lobby_in_direct = apart.contains(&person.id);
            let fresh = Person::new(person.id, person.platform.clone(), person.dm_status);
            *person =
                Person { from: person.from.take(), hints: person.hints, lobby_in_direct, ..fresh };
        }
        table.stage = Stage::Open;
        // A seat that was added was for one match.
        table.drop_spare_computers();
        table.chairs.truncate(table.seat_count());
        table.places.retain(|attached| !taken.contains(&attached.place));
        table.drop_unused_places();
        if table.places.is_empty() {
            if taken.contains(&actor.place) {
                return Err(TableRefusal::PlaceTaken);
            }
            table.attach(actor);
        }
        table.pass_hosting_on();
        table.match_number += 1;
        table.seed = scripted.or(table.next_seed.take()).ok_or(TableRefusal::Fault)?;
        self.ask_the_others(actor.player);
        // Someone whose seat was added for the last match may have none now.
        let is_ready = self.table.person(actor.player).is_some() && scripted.is_none();
        if is_ready { self.ready(actor) } else { Ok(()) }
    }

    /// Asks each of them where they played: in their DM, or by name in their place.
    fn ask_the_others(&mut self, by: PlayerId) {
        let others: Vec<_> = self.table.people().filter(|person| person.id != by).collect();
        let in_direct = others.iter().filter(|person| person.lobby_in_direct);
        let in_direct = in_direct.map(|person| (Audience::Player(person.id), Vec::new()));
        let in_places = self.table.places.iter().filter_map(|attached| {
            let here = others.iter().filter(|it| it.from.as_ref() == Some(&attached.place));
            let asked: Vec<_> = here.filter(|it| !it.lobby_in_direct).map(|it| it.id).collect();
            (!asked.is_empty()).then(|| (Audience::Place(attached.place.clone()), asked))
        });
        let notice = |(to, asked)| TableNotice { to, notice: Notice::Rematch { by, asked } };
        self.notices.extend(in_direct.chain(in_places).map(notice));
    }
}
