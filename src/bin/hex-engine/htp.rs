#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {}

pub fn run(_arguments: Arguments) -> Result<(), crate::Failure> {
    Ok(())
}
