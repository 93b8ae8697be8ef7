import pickle
import re

import pytest

from p2p.advice import Abandon, Advice, Fix, Problem, Resume, for_command_line, for_page


@pytest.mark.parametrize("remedy", [*Fix, Resume(), Resume("ab" * 32), Abandon("ab" * 32)])
def test_the_page_names_no_flag_or_command(remedy):
    text = for_page(Advice(remedy))
    assert text != for_command_line(Advice(remedy))
    assert not re.search(r'--[a-z]|"dealerless ', text)


def test_what_happened_is_never_reworded():
    problem = Problem("The hero --listen is busy.", Advice(Resume("ab" * 32)))
    assert (
        str(problem) == 'The hero --listen is busy. "dealerless resume abababab" goes on with it.'
    )
    assert (
        for_page(problem.advice) == "The hero --listen is busy. Its Resume button goes on with it."
    )


def test_a_problem_keeps_its_remedies_between_processes():
    problem = Problem("That table is full.", Fix.WATCH)
    assert pickle.loads(pickle.dumps(problem)).advice == problem.advice
