"""`euleragent progress`."""

import click


@click.command()
@click.argument("folder", metavar="[DIR]", default=".")
def progress(folder: str) -> None:
    """Show which exercises you have solved.

    It checks the answers in the saved notebooks in DIR and DIR/notebooks, and runs those that are Python. So use it
    on your own notebooks; for other people's, use `euleragent grade`.
    """
    from euleragent_kit.course.progress import progress

    click.echo(str(progress(folder)))
