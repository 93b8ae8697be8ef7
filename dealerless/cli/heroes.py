"""Commands that look after heroes, and move them between machines."""

import click

from dealerless.cli import options


@click.group(invoke_without_command=True)
@options.as_json
@click.pass_context
def heroes(context: click.Context, as_json: bool) -> None:
    """List and manage your CardRPG characters and CardHack heroes."""
    if context.invoked_subcommand is None:
        from dealerless.commands.heroes import list_heroes

        list_heroes(as_json)


@heroes.command()
@click.argument("name")
@options.as_json
def show(name: str, as_json: bool) -> None:
    """Show a hero's sheet and history."""
    from dealerless.commands.heroes import show_hero

    show_hero(name, as_json)


@heroes.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give a hero another name."""
    from dealerless.commands.heroes import rename_hero

    rename_hero(name, new_name)


@heroes.command()
@click.argument("name")
@click.option("--undo", is_flag=True, help="Bring the hero back.")
def retire(name: str, undo: bool) -> None:
    """Stop offering a hero for play. Nothing is deleted."""
    from dealerless.commands.heroes import retire_hero

    retire_hero(name, undo)


@heroes.command()
@click.argument("name")
def repair(name: str) -> None:
    """Put an edited sheet back to what its logs give, and check that they are all here."""
    from dealerless.commands.heroes import repair_hero

    repair_hero(name)


@heroes.command()
@click.argument("name")
@click.argument("file")
def export(name: str, file: str) -> None:
    """Write a hero, with its key and its logs, to a zip file."""
    from dealerless.commands.moving import export_to

    export_to(name, file)


@heroes.command("import")
@click.argument("file")
@click.option("--name", metavar="NAME", help="Save the hero under this name.")
def import_(file: str, name: str | None) -> None:
    """Check an exported hero's career, and add the hero."""
    from dealerless.commands.moving import import_from

    import_from(file, name)


@click.command()
@click.argument("file")
def backup(file: str) -> None:
    """Write your identity, heroes and matches to a zip file."""
    from dealerless.commands.moving import back_up_to

    back_up_to(file)


@click.command()
@click.argument("file")
@click.option(
    "--replace-identity", is_flag=True, help="Use the backup's key, though this one has played."
)
@click.option("--allow-damaged", is_flag=True, help="Restore it, though a log in it is corrupt.")
def restore(file: str, replace_identity: bool, allow_damaged: bool) -> None:
    """Add a backup to this machine. Nothing newer is overwritten."""
    from dealerless.commands.moving import restore_from

    restore_from(file, replace_identity, allow_damaged)


COMMANDS = [heroes, backup, restore]
