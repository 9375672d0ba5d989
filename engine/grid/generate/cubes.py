"""How the standard cubes were designed. The same method makes a set for any other word list."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from string import ascii_lowercase

from puzzlemill.engine.grid.board import tile_spelling
from puzzlemill.engine.grid.recipe import FACES

VOWELS = "aeiou"
RARE_LETTERS = "jkvxz"
CONSONANTS = "".join(letter for letter in ascii_lowercase if letter not in VOWELS + "q")


def design_cubes(words: Iterable[str], count: int, vowel_faces: int) -> list[str]:
    """Cubes whose faces follow the words' letters, with one Qu. Give 2 to 3 vowels a cube."""
    frequency = Counter("".join(filter(None, map(tile_spelling, words))))
    vowels = _share_out(vowel_faces, VOWELS, frequency, count)
    consonants = _share_out(count * FACES - vowel_faces - 1, CONSONANTS, frequency, count)
    return deal(vowels + consonants + Counter("q"))


def deal(faces: Counter[str]) -> list[str]:
    """Deal the vowels, then the rare letters, then the rest, each to an emptiest cube open to it.

    Among those, a face takes the cube whose letters it has met least, so that the cubes differ.
    """
    cubes = [""] * (faces.total() // FACES)
    for face in sorted(faces.elements(), key=lambda c: (c not in VOWELS, c not in RARE_LETTERS, c)):
        rivals = set(RARE_LETTERS if face in RARE_LETTERS else face)
        met = Counter("".join(cube for cube in cubes if face in cube))
        _, _, place = min(
            (len(cube), sum(met[other] for other in cube), place)
            for place, cube in enumerate(cubes)
            if rivals.isdisjoint(cube)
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
