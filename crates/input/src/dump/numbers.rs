//! Reads the code that a text has as numbers.

use super::code_column::CodeColumn;
use super::code_scorer::CodeScorer;
use super::cross_check::Assemblers;
use super::fallback;
use super::output::Output;
use super::overview::Overview;
use super::pcs;
use super::reader::Evidence;
use crate::file_type::kind::container_name;
use crate::lines::anchors::Anchors;
use crate::lines::clean::CleanLines;
use crate::lines::copies::Diff;
use crate::lines::mentions::Mention;
use crate::lines::notices::notice;
use crate::lines::scanner::Scanner;
use crate::model::reading::Style;
use crate::target::known_target;
use crate::{ByteOrder, Error, Input, Mark, MarkRole, Options, Reading, Severity};

/// Some lines, and which of their numbers are the code.
pub(crate) struct Numbers<'a> {
    lines: CleanLines<'a>,
    diff: Diff,
    scorer: CodeScorer,
    pub mention: Mention,
    pub choice: Option<CodeColumn<'a>>,
}

impl<'a> Numbers<'a> {
    pub fn of(lines: CleanLines<'a>, overview: &'a Overview<'a>, options: &Options) -> Numbers<'a> {
        let mention = overview.mentions.choose(options.mcpu.as_deref());
        let scorer = CodeScorer { target: known_target(&mention.named_target(), options) };
        let choice = CodeColumn::of(&overview.samples, options.byte_order, scorer);
        Numbers { lines, diff: overview.diff, scorer, mention, choice }
    }

    pub fn with_mention(self, mention: Mention, options: &Options) -> Numbers<'a> {
        let scorer = CodeScorer { target: known_target(&mention.named_target(), options) };
        Numbers { scorer, mention, ..self }
    }

    /// Whether its code is in base64, which makes no column.
    pub fn is_base64(&self) -> bool {
        self.read_base64(&mut Output::default())
    }

    fn read_base64(&self, out: &mut Output) -> bool {
        self.choice.as_ref().is_none_or(|found| fallback::is_base64(found.start().0))
            && fallback::base64(self.lines.clone(), self.scorer, out)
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
            input.listed_text =
                reader.witness.map(|witness| witness.listed_text).unwrap_or_default();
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
        input.marks.sort_by_key(|mark| mark.span.start);
        input.marks.dedup_by(|next, mark| next.span.start < mark.span.end);
        anchors.apply(&mut input, options);
        let mut input = input.placed(options);
        input.regions = pcs::align(input.regions, &input.pcs, self.scorer, may_lead);
        Ok((input, evidence))
    }
}
