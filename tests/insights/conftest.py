import shutil

import pytest
from stories import story_project


@pytest.fixture
def shop():
    return story_project()


@pytest.fixture
def own_shop(tmp_path):
    return tmp_path / shutil.copy(story_project(), tmp_path)
