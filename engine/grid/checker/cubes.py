"""Whether the cubes can show a board's tiles."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from puzzlemill.engine.kernels.jit import kernel

_NONE = -1
_CODE_POINTS = 0x110000


def can_be_shaken(tiles: str, cubes: tuple[str, ...]) -> bool:
    """Whether each tile can have a cube of its own."""
    notes = np.full((4, len(cubes)), _NONE)
    return _match(np.frombuffer(tiles.encode("utf-32-le"), "<u4"), _has_face(cubes), notes)


@lru_cache(maxsize=4)
def _has_face(cubes: tuple[str, ...]) -> NDArray[np.bool_]:
    """By a letter's code point, and then by cube."""
    has_face = np.zeros((_CODE_POINTS, len(cubes)), np.bool_)  # only what is set takes memory
    for cube, faces in enumerate(cubes):
        has_face[list(map(ord, faces)), cube] = True
    return has_face


@kernel(allocates=False)
def _match(
    tiles: NDArray[np.uint32], has_face: NDArray[np.bool_], notes: NDArray[np.int64]
) -> bool:
    """Each tile takes a free cube, or else one whose tile can move on in the same way."""
    tile_on, cube_of, wanted_by, asking = notes[0], notes[1], notes[2], notes[3]
    for newcomer in range(len(tiles)):
        for cube in range(len(tiles)):
            wanted_by[cube] = _NONE
        asking[0], asked, waiting, free = newcomer, 0, 1, _NONE
        while free == _NONE:
            if asked == waiting:
                return False
            tile = asking[asked]
            asked += 1
            for cube in range(len(tiles)):
                if has_face[tiles[tile], cube] and wanted_by[cube] == _NONE:
                    wanted_by[cube] = tile
                    if tile_on[cube] == _NONE:
                        free = cube
                        break
                    asking[waiting] = tile_on[cube]
                    waiting += 1
        while free != _NONE:
            tile = wanted_by[free]
            vacated = cube_of[tile]
            tile_on[free], cube_of[tile], free = tile, free, vacated
    return True
