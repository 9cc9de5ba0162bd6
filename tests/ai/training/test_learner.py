import numpy as np
import pytest

from games.ai.network import Network
from games.ai.training.learner import Learner, gradient
from games.ai.training.samples import SAMPLE, RecentSamples


@pytest.fixture
def samples():
    rng, samples = np.random.default_rng(0), np.zeros(32, SAMPLE)
    for name, most in (("words", 1 << 24), ("context_words", 1 << 24), ("numbers", 8)):
        samples[name] = rng.integers(0, most, samples[name].shape)
    samples["seats"] = rng.integers(2, 5, 32)
    samples["target"][np.arange(32), rng.integers(0, samples["seats"])] = 1
    samples["target"][:, 4:6] = rng.normal(size=(32, 2))
    return samples


def test_the_gradient_is_the_slope_of_the_loss(samples):
    network = Network(*(part.astype(float) for part in Learner(np.random.default_rng(1)).network))
    slope, loss = gradient(network, samples)
    start = 0
    for part in network:
        at = np.abs(slope[start : start + part.size]).argmax()
        part.flat[at] += 1e-6
        assert (gradient(network, samples)[1] - loss) / 1e-6 == pytest.approx(
            slope[start + at], 0.01
        )
        part.flat[at] -= 1e-6
        start += part.size


def test_learning_lowers_the_loss_and_the_weights_survive_saving(samples, tmp_path):
    learner = Learner(np.random.default_rng(1))
    first, *_ = (learner.step(samples, 1e-3) for _ in range(60))
    learner.snapshot().save(tmp_path / "weights.npz")
    assert gradient(Network.load(tmp_path / "weights.npz"), samples)[1] < first / 4


def test_the_memory_gives_back_only_recent_samples():
    memory, samples = RecentSamples(), np.zeros(90, SAMPLE)
    samples["seats"] = range(90)
    memory.add(samples)
    assert set(memory.draw(np.random.default_rng(0), 512)["seats"]) == set(range(59, 90))
