"""How the standard cubes were designed, and how a set is made for another alphabet."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import pairwise
from string import ascii_lowercase

from puzzlemill.engine.grid.board import tile_spelling
from puzzlemill.engine.grid.recipe import FACES
from puzzlemill.wordlists.lexicon import Lexicon

VOWELS = "aeiou"
RARE_LETTERS = "jkvxz"
CONSONANTS = "".join(letter for letter in ascii_lowercase if letter not in VOWELS + "q")

_PLAYED_LENGTHS = range(3, 9)
_FOREIGN = 1_000
"""A letter that is under one in so many gets no face, like W in Spanish."""


def design_cubes(words: Iterable[str], count: int, vowel_faces: int) -> list[str]:
    """Cubes whose faces follow the words' letters, with one Qu. Give 2 to 3 vowels a cube."""
    frequency = Counter("".join(filter(None, map(tile_spelling, words))))
    vowels = _share_out(vowel_faces, VOWELS, frequency, count)
    consonants = _share_out(count * FACES - vowel_faces - 1, CONSONANTS, frequency, count)
    return deal(vowels + consonants + Counter("q"))


def cubes_for(lexicon: Lexicon, count: int) -> list[str]:
    """Cubes whose faces follow the letters of the everyday words that a board is likely to hold."""
    alphabet = lexicon.alphabet
    played = [word for word in lexicon.everyday if len(word) in _PLAYED_LENGTHS]
    words = list(filter(None, (tile_spelling(word, alphabet) for word in played)))
    frequency = Counter("".join(words) or alphabet.letters)
    letters = "".join(c for c in alphabet.letters if frequency[c] * _FOREIGN >= frequency.total())
    most = count if len(letters) >= FACES else count * FACES
    faces = _share_out(count * FACES, letters, frequency, most)
    rare = "".join(letter for letter in letters if faces[letter] == 1)
    return deal(faces, alphabet.vowels or likely_vowels(words), rare)


def likely_vowels(words: Iterable[str]) -> str:
    """Sukhotin's method: vowels stand beside consonants more often than beside each other."""
    pairs = Counter(pairwise(" ".join(words)))
    consonants, vowels = sorted({first for first, _ in pairs} - {" "}), ""

    def lead(letter: str) -> int:
        def beside(others: Iterable[str]) -> int:
            return sum(pairs[letter, c] + pairs[c, letter] for c in others if c != letter)

        return beside(consonants) - beside(vowels)

    while consonants and lead(likeliest := max(consonants, key=lead)) > 0:
        consonants.remove(likeliest)
        vowels += likeliest
    return vowels


def deal(faces: Counter[str], vowels: str = VOWELS, rare: str = RARE_LETTERS) -> list[str]:
    """Deal the vowels, then the rare letters, then the rest, each to an emptiest cube open to it.

    Among those, a face takes the cube whose letters it has met least, so that the cubes differ.
    """
    cubes = [""] * (faces.total() // FACES)
    for face in sorted(faces.elements(), key=lambda c: (c not in vowels, c not in rare, c)):
        rivals = set(rare if face in rare else face)
        met = Counter("".join(cube for cube in cubes if face in cube))
        *_, place = min(
            (not rivals.isdisjoint(cube), len(cube), sum(met[other] for other in cube), place)
            for place, cube in enumerate(cubes)
            if len(cube) < FACES
        )
        cubes[place] += face
    return sorted("".join(sorted(cube)) for cube in cubes)


def _share_out(faces: int, letters: str, frequency: Mapping[str, int], most: int) -> Counter[str]:
    """One face for each letter and the rest by frequency, as Sainte-Laguë's method gives seats."""
    shares = Counter(letters)
    while shares.total() < faces:
        open_letters = (letter for letter in letters if shares[letter] < most)
        shares[max(open_letters, key=lambda c: Fraction(frequency[c], 2 * shares[c] + 1))] += 1
    return shares
