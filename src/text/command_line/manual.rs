//! Man pages and shell completions, made from a command line's own description at install time.

use std::io;
use std::path::Path;

use clap::Command;
use clap_complete::Shell;

pub(super) fn write(mut command: Command, folder: &Path) -> io::Result<()> {
    clap_mangen::generate_to(command.clone(), folder)?;
    let name = command.get_name().to_owned();
    [Shell::Bash, Shell::Zsh, Shell::Fish].into_iter().try_for_each(|shell| {
        clap_complete::generate_to(shell, &mut command, &name, folder).map(drop)
    })
}
