//! Reads the code that a text has as numbers.

use super::anchors::Anchors;
use super::census::Census;
use super::choice::Choice;
use super::clean::CleanLines;
use super::copies::Diff;
use super::judge::Judge;
use super::mentions::Mention;
use super::notices::notice;
use super::output::Output;
use super::reader::Evidence;
use super::scanner::Scanner;
use super::witness::Assemblers;
use super::{fallback, pcs};
use crate::file::container_name;
use crate::reading::Style;
use crate::sort::insertion_sort;
use crate::target::known_target;
use crate::{ByteOrder, Error, Input, Mark, MarkRole, Options, Reading, Severity};

/// Some lines, and which of their numbers are the code.
pub(super) struct Numbers<'a> {
    lines: CleanLines<'a>,
    diff: Diff,
    judge: Judge,
    pub mention: Mention,
    pub choice: Option<Choice<'a>>,
}

impl<'a> Numbers<'a> {
    pub fn of(lines: CleanLines<'a>, census: &'a Census<'a>, options: &Options) -> Numbers<'a> {
        let mention = census.mentions.choose(options.mcpu.as_deref());
        let judge = Judge { target: known_target(&mention.named_target(), options) };
        let choice = Choice::of(&census.samples, options.byte_order, judge);
        Numbers { lines, diff: census.diff, judge, mention, choice }
    }

    pub fn with_mention(self, mention: Mention, options: &Options) -> Numbers<'a> {
        let judge = Judge { target: known_target(&mention.named_target(), options) };
        Numbers { judge, mention, ..self }
    }

    /// Whether its code is in base64, which makes no column.
    pub fn is_base64(&self) -> bool {
        self.read_base64(&mut Output::default())
    }

    fn read_base64(&self, out: &mut Output) -> bool {
        self.choice.as_ref().is_none_or(|found| fallback::is_base64(found.start().0))
            && fallback::base64(self.lines.clone(), self.judge, out)
    }

    pub fn read(
        &self,
        options: &Options,
        assemblers: &mut Assemblers,
    ) -> Result<(Input, Evidence), Error> {
        let mut input = Input { named_target: self.mention.named_target(), ..Input::default() };
        let mut out = Output::default();
        let target_marks = self
            .mention
            .spans
            .iter()
            .map(|span| Mark { span: span.clone(), role: MarkRole::Target });
        out.marks = options.mark_text.then(|| target_marks.collect());

        let (mut anchors, mut evidence, mut may_lead) =
            (Anchors::default(), Evidence::default(), false);
        if self.read_base64(&mut out) {
            input.reading = Reading::of_text(Style::Base64, ByteOrder::Memory);
        } else if let Some(choice) = &self.choice {
            let mut reader =
                choice.reader(out, self.diff, self.mention.check_prefixes.clone(), assemblers);
            reader.read(Scanner::new(self.lines.clone()))?;
            input.testimony = reader.witness.map(|witness| witness.testimony).unwrap_or_default();
            (out, anchors, evidence) = (reader.out, reader.anchors, reader.evidence);
            may_lead = options.skip.is_none() && !choice.has_whole_instructions();
            (input.reading, input.other_readings) = choice.readings();
            choice.warn_of_doubts(&mut out);
        }
        if out.code.is_empty() && out.notices.is_empty() {
            fallback::report_no_code(self.lines.clone(), &mut out);
        }

        input.regions = out.code.finish();
        if let Some((choice, name)) = self
            .choice
            .as_ref()
            .zip(input.regions.first().and_then(|first| container_name(&first.bytes)))
        {
            let (line, span) = choice.start();
            let message = format_args!(
                "these are the bytes of {name}, with its headers; save them as a file, and open that"
            );
            out.notices.general.push(notice(Severity::Warning, &line.text, span, 0, message));
        }
        input.notices = out.notices.finish();
        input.marks = out.marks.unwrap_or_default();
        insertion_sort(&mut input.marks, |mark| mark.span.start);
        input.marks.dedup_by(|next, mark| next.span.start < mark.span.end);
        anchors.apply(&mut input, options);
        let mut input = input.placed(options);
        input.regions = pcs::align(input.regions, &input.pcs, self.judge, may_lead);
        Ok((input, evidence))
    }
}
