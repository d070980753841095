//! The waves of a dump by their PCs, each found in the code.

use crate::hex::Hex;
use crate::placement::{self, Load, Place};
use crate::read::Dump;
use crate::scene::Scene;
use crate::stop;
use crate::values::{wave_of, with_wave_size};
use crate::window::without_doubtful_starts;
use gfxlens_decoder::Target;
use gfxlens_input::Input;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Each search reads all of the code, and a dump may have thousands of PCs in other code.
const MOST_SEARCHES: usize = 32;

/// A dump, together with the code that its waves ran.
#[derive(Debug)]
#[non_exhaustive]
pub struct Inquest<'a> {
    /// The dump.
    pub dump: &'a Dump<'a>,
    pub(crate) code: Cow<'a, Input>,
    pub(crate) target: Target,
    /// One whose wave reaches a faulting page, then those with a fault, and then the smaller first, since one wave that holds up the rest is the one to look at.
    pub groups: Vec<Group>,
}

/// The waves that are at one PC.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// `None` if the dump does not give theirs.
    pub pc: Option<Hex>,
    /// Where that is in the code.
    pub place: Option<Place>,
    /// Or else why it was not found, as a sentence.
    pub problem: Option<String>,
    /// One that reaches a faulting page first, and then those with a fault.
    pub waves: Vec<WaveSummary>,
}

/// One of a [`Group`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WaveSummary {
    /// Its place among the dump's [waves](Dump::waves), from 0.
    pub index: usize,
    /// As the tool has it.
    pub name: String,
    /// What stopped it, as a phrase.
    pub stop: String,
    /// Whether that is a fault of its own.
    pub has_fault: bool,
}

impl Group {
    /// Such as `2 waves at 0x7f0000001a18, scale+0x18, scale.hip:12`.
    pub fn heading(&self) -> String {
        let count = self.waves.len();
        let pc = self.pc.map_or("with no PC".into(), |pc| format!("at {pc}"));
        let place = self.place.iter().flat_map(|place| {
            let function = place
                .function
                .as_ref()
                .zip(place.offset)
                .map(|(name, offset)| format!("{name}+{offset}"));
            function.into_iter().chain(place.source_line.clone())
        });
        let start = format!("{count} wave{} {pc}", if count == 1 { "" } else { "s" });
        [start].into_iter().chain(place).collect::<Vec<_>>().join(", ")
    }
}

impl<'a> Inquest<'a> {
    /// The code has been [split](Input::split_into_functions). It may be empty.
    pub fn new(dump: &'a Dump<'a>, code: &'a Input, target: Target) -> Inquest<'a> {
        let code = without_doubtful_starts(dump, code, target);
        let mut by_pc: BTreeMap<Option<u64>, Vec<WaveSummary>> = BTreeMap::new();
        for (index, wave) in dump.waves.iter().enumerate() {
            let (stop, has_fault) = stop::in_words(wave, target);
            by_pc.entry(wave.pc()).or_default().push(WaveSummary {
                index,
                name: wave.name.clone(),
                stop,
                has_fault,
            });
        }
        let group = |(pc, mut waves): (Option<u64>, Vec<WaveSummary>)| {
            waves.sort_by_key(|wave| !wave.has_fault);
            Group { pc: pc.map(Hex), place: None, problem: None, waves }
        };
        let mut groups: Vec<Group> = by_pc.into_iter().map(group).collect();
        groups.sort_by_key(|group| {
            (!group.waves[0].has_fault, group.pc.is_none(), group.waves.len())
        });

        let (mut confirmed, mut refuted, mut searches): (Vec<Load>, Vec<u64>, usize) =
            Default::default();
        for group in &mut groups {
            let Some(Hex(pc)) = group.pc else {
                group.problem = Some("The dump does not give their PC.".into());
                continue;
            };
            let wave = &dump.waves[group.waves[0].index];
            let found = match confirmed.iter().find_map(|load| load.place(pc, &code)) {
                Some(place) => Ok(Some(place)),
                None if code.regions().is_empty() => {
                    Err("There is no code to find this PC in.".into())
                }
                None if searches == MOST_SEARCHES => {
                    Err("This PC was not looked for, as so many before it were not found.".into())
                }
                None => placement::find(dump, wave, pc, &code, target, &mut refuted).map(|load| {
                    confirmed.extend(load.is_confirmed.then(|| load.clone()));
                    load.place(pc, &code)
                }),
            };
            searches = MOST_SEARCHES.min(searches + usize::from(found.is_err()));
            (group.place, group.problem) =
                found.map_or_else(|problem| (None, Some(problem)), |place| (place, None));
        }
        // A wave with no code of its own has only the dump's word, which another wave's code may disprove.
        for group in &mut groups {
            if group.place.take_if(|place| refuted.contains(&place.load_address.0)).is_some() {
                group.problem =
                    Some("The dump and the code do not match at another wave's PC.".into());
            }
        }
        let mut inquest = Inquest { dump, code, target, groups };
        if let Some((group, wave)) = inquest.culprit() {
            inquest.groups[group].waves[..=wave].rotate_right(1);
            inquest.groups[..=group].rotate_right(1);
        }
        inquest
    }

    /// The first wave with a lane in a faulting page: the rank of its group, and its own in that.
    fn culprit(&self) -> Option<(usize, usize)> {
        self.dump.faults.first()?;
        // Where the dump says which waves faulted, the others only happen to go there too.
        let any_has_fault = self.groups.first()?.waves[0].has_fault;
        self.groups.iter().enumerate().find_map(|(rank, group)| {
            let mut suspects =
                group.waves.iter().take_while(|wave| wave.has_fault == any_has_fault).peekable();
            let mut scene = self.scene_in(group, suspects.peek()?.index)?;
            let wave = suspects.position(|wave| {
                let registers = self.dump.registers_of(&self.dump.waves[wave.index]);
                scene.take_wave(wave_of(&registers, scene.function.target()));
                scene.reaches(&self.dump.faults)
            })?;
            Some((rank, wave))
        })
    }

    /// Of the wave with this index, if its PC was found.
    pub(crate) fn scene(&self, wave: usize) -> Option<Scene<'_>> {
        self.scene_in(self.group_of(wave)?, wave)
    }

    fn scene_in(&self, group: &Group, wave: usize) -> Option<Scene<'_>> {
        let (place, registers) =
            (group.place.as_ref()?, self.dump.registers_of(&self.dump.waves[wave]));
        Scene::new(&self.code, place, with_wave_size(&registers, self.target), |target| {
            wave_of(&registers, target)
        })
    }

    /// The wave that is most worth a look.
    pub fn first_wave(&self) -> Option<usize> {
        let placed = self.groups.iter().find(|group| group.place.is_some());
        let first = self
            .groups
            .first()
            .filter(|group| group.waves[0].has_fault)
            .or(placed)
            .or(self.groups.first());
        Some(first?.waves[0].index)
    }

    /// The group that has the wave with this index.
    pub fn group_of(&self, wave: usize) -> Option<&Group> {
        self.groups.iter().find(|group| group.waves.iter().any(|each| each.index == wave))
    }
}
