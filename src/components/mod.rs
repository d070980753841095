//! The views. Each takes `State` from the context, and the sheets in `style/` give it its look.

mod app;
mod assembly;
mod bit_diagram;
mod code_input;
mod copier;
mod copy_link;
mod descriptor;
mod detail_pane;
mod editing;
mod effects;
mod explore;
mod export;
mod field_table;
mod file_panel;
mod input_pane;
mod inspector;
mod keyboard;
mod listing;
mod marked_text;
mod messages;
mod numbers;
mod object_select;
mod open_file;
mod pointing;
mod progress;
mod reading;
mod refusal;
mod tabs;
mod target_advice;
mod target_controls;
mod target_finder;
mod text_box;
mod welcome;

pub use app::App;
