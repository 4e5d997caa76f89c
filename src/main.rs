//! The `dejaku` program.

fn main() -> std::process::ExitCode {
    dejaku::cli::run(std::env::args_os()).into()
}
