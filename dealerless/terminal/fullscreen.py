"""The full-screen console. It draws and reads keys in a thread of its own."""

import os
import queue
import threading
import time
from asyncio import TimerHandle
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.styles import Style

from dealerless.games.lines import Line
from dealerless.output import is_terminal, printable, say
from dealerless.screens.stdin import MAX_LINE
from dealerless.terminal.console import Console, PlainConsole, Question
from dealerless.terminal.frame import Frame, lay_out, lay_out_page

# The terminal's own colours, so that they suit its background.
_STYLE = Style.from_dict(
    {
        "dim": "ansibrightblack",
        "strong": "bold",
        "turn": "bold ansicyan",
        "blow": "ansired",
        "outcome": "bold",
        "chat": "italic ansigreen",
        "question": "bold ansiyellow",
        "number": "bold ansicyan",
        "complaint": "bold ansired",
        "pinned": "bold ansimagenta",
        "ready": "ansigreen",
        "footer": "reverse",
        "thing": "ansiyellow",
        "mod": "ansimagenta",
        "decor.turn": "bold ansicyan",
        "decor.good": "ansigreen",
        "decor.bad": "ansired",
        "decor.extra": "ansiblue",
        "decor.dim": "ansibrightblack",
    }
)
_SCROLLS = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, " ": 15}
_HOTKEYS = ("left", "right", "up", "down", "home", "end", "q")


class FullConsole:
    """It takes over the terminal at the first question. Until then, it prints."""

    scripted = False
    redraws = True

    def __init__(self) -> None:
        self._frame = Frame(is_inline=True)
        self._lock = threading.Lock()
        self._scroll = 0
        self._next_second: TimerHandle | None = None
        self._entered: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._typing = Buffer(multiline=False, accept_handler=self._accept)
        entry = BufferControl(self._typing, input_processors=[BeforeInput("› ", "class:number")])
        rows = Window(FormattedTextControl(self._render), dont_extend_height=True)
        windows = [rows, Window(entry, height=1)]
        self._layout = Layout(HSplit(windows), focused_element=entry)
        self._app = self._new_app()

    def tell(self, text: str, tone: str = "plain") -> None:
        if self._thread:
            self._change(story=(*self._frame.story, (printable(text), tone)))
        else:
            say(text)

    def retell(self, story: Sequence[tuple[str, str]], fresh: int) -> None:
        self._change(story=tuple(story), read=len(story) - fresh)

    def mark_read(self) -> None:
        self._change(read=len(self._frame.story))

    def set_board(self, board: Sequence[Line]) -> None:
        self._change(board=board)

    def pin(self, topic: str, text: str) -> None:
        self._change(pinned={**self._frame.pinned, topic: printable(text)})

    def set_deadline(self, deadline: float | None) -> None:
        self._change(deadline=deadline)

    def ask(self, question: Question, complaint: str = "") -> None:
        question = question._replace(text=printable(question.text))
        self._change(question=question, complaint=printable(complaint))
        if self._thread is None:
            running = threading.Event()
            self._thread = threading.Thread(target=self._run, args=(running,), daemon=True)
            self._thread.start()
            running.wait()

    def page(self, text: str) -> None:
        self._scroll = 0
        self._change(page=text)

    def print_whole(self, lines: Sequence[str]) -> None:
        def show() -> None:
            for each in lines:
                say(each)
            if not self._frame.is_inline:
                with suppress(EOFError):
                    input("Enter goes back. ")

        if self._thread and (loop := self._app.loop):
            in_terminal = partial(run_in_terminal, show, in_executor=True)
            loop.call_soon_threadsafe(in_terminal, context=self._app.context)
        else:
            show()

    def fill_screen(self) -> None:
        if self._frame.is_inline:
            self.close()
            self._change(is_inline=False, page=None)
            self._app = self._new_app()

    def read_line(self) -> str | None:
        return self._entered.get()

    def close(self) -> None:
        if thread := self._thread:
            if loop := self._app.loop:
                loop.call_soon_threadsafe(self._app.exit)
            thread.join()
            self._thread = None

    def _new_app(self) -> Application[None]:
        return Application(
            self._layout,
            style=_STYLE,
            key_bindings=self._keys(),
            full_screen=not self._frame.is_inline,
            erase_when_done=True,
        )

    def _run(self, running: threading.Event) -> None:
        try:
            self._app.run(pre_run=running.set, handle_sigint=False)
        except (EOFError, OSError):  # the terminal has gone
            self._entered.put(None)
        finally:
            running.set()

    def _change(self, **changes: Any) -> None:
        with self._lock:
            self._frame = self._frame._replace(**changes)
        self._app.invalidate()

    def _render(self) -> StyleAndTextTuples:
        size, frame = self._app.output.get_size(), self._frame
        if self._next_second:
            self._next_second.cancel()
        if frame.deadline and self._app.loop:
            self._next_second = self._app.loop.call_later(1, self._app.invalidate)
        if frame.page is None:
            rows = lay_out(frame, size.columns, size.rows - 1, time.time())
        else:
            rows, self._scroll = lay_out_page(frame, size.columns, size.rows - 1, self._scroll)
        spans = [span for row in rows for span in (*row, ("", "\n"))]
        return [(f"class:{style}", text) for style, text in spans[:-1]]

    def _accept(self, buffer: Buffer) -> bool:
        was_paging = self._frame.page is not None
        self._change(page=None)
        if buffer.text.strip() or not was_paging:
            # On Windows an emoji is typed as two surrogate halves.
            text = buffer.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            self._entered.put(text[:MAX_LINE].strip())
        return False

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        blank = Condition(lambda: not self._typing.text)
        paging = Condition(lambda: self._frame.page is not None)

        @keys.add("c-c")
        @keys.add("c-d", filter=blank)
        def leave(event: KeyPressEvent) -> None:
            self._typing.reset()
            self._change(page=None)
            self._entered.put("quit")

        @keys.add("escape", filter=paging, eager=True)
        @keys.add("q", filter=paging & blank)
        def close_page(event: KeyPressEvent) -> None:
            self._change(page=None)

        @keys.add("pageup", filter=~paging)
        def show_story(event: KeyPressEvent) -> None:
            self.page("\n".join(text for text, _ in self._frame.story))
            self._scroll = 2 * len(self._frame.story)

        def bind_scroll(key: str) -> None:
            @keys.add(key, filter=paging & blank)
            def scroll(event: KeyPressEvent) -> None:
                self._scroll += _SCROLLS[key]

        def bind_hotkey(key: str) -> None:
            offered = Condition(lambda: key in self._frame.question.hotkeys)

            @keys.add(key, filter=offered & blank & ~paging)
            def answer(event: KeyPressEvent) -> None:
                self._entered.put(self._frame.question.hotkeys.get(key, ""))

        for key in _SCROLLS:
            bind_scroll(key)
        for key in _HOTKEYS:
            bind_hotkey(key)
        return keys


def open_console(plain: bool) -> Console:
    wanted = plain or os.environ.get("NO_COLOR") or os.environ.get("TERM") in ("dumb", "unknown")
    if wanted or not (is_terminal(0) and is_terminal(1)):
        return PlainConsole()
    return FullConsole()
