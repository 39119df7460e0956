"""One stretch of self-play and learning, which ends by learning all the games that are left."""

import queue
import time
from pathlib import Path

import helpers
import weights
from batches import Batch, read_ahead
from learner import Learner
from plans import Plan
from run import Progress, Run, cpu_hours

# From about here on, the rate falls with the root of the samples learned.
DECAY_SAMPLES = 3_500_000
# For this last share of the time nobody plays, and the replay buffer empties.
EMPTYING_SHARE = 0.2
# A trained network learns a few thousand games by heart within minutes, and gets worse on all
# others. So while games are played, nothing is drawn until so many samples wait.
LEAST_RESERVE = 500_000
# A young network outgrows its games quickly, and waits only for this share of all it has learned.
YOUNG_RESERVE_SHARE = 0.02
FIRST_RESERVE = 20_000
SAVE_SECONDS = {"cpu": 60, "cuda": 10}


class Stretch:
    def __init__(self, run: Run, learner: Learner, plan: Plan, export: Path | None) -> None:
        self.run, self.learner, self.plan, self.export = run, learner, plan, export
        self.before = run.read_progress()
        self.samples_before = learner.samples_learned
        self.start = self.saved = time.monotonic()
        self.cpu_before = cpu_hours()

    def train(self, seconds: float, base_rate: float, plays: bool) -> None:
        """Unless it `plays`, it only learns the games that are left."""
        run, plan = self.run, self.plan
        run.games.touch()
        self._save()
        young_reserve = round(YOUNG_RESERVE_SHARE * self.learner.samples_learned)
        reserve = min(LEAST_RESERVE, max(FIRST_RESERVE, young_reserve))
        sampler = helpers.start_sampler(run, plan, reserve, self.before.samples_drawn)
        self.helpers = [sampler, *(helpers.start_players(run, plan) if plays else [])]
        assert sampler.stdout
        self.batches = read_ahead(sampler.stdout, plan.batch_size, plan.device)
        try:
            playing = (1 - EMPTYING_SHARE) * seconds if plays else 0
            while batches := self._draw(self.start + playing):
                self._learn(batches, base_rate)
            helpers.ask_to_finish(self.helpers)
            while batches := self._draw(self.start + seconds):
                self._learn(batches, base_rate)
        finally:
            self._save()
            for process in self.helpers:
                process.kill()
                process.wait()

    def _draw(self, deadline: float) -> list[Batch]:
        """The batches of one step, or none if the time or the games run out first."""
        batches: list[Batch] = []
        while len(batches) < self.plan.batches_per_step:
            helpers.check(self.helpers)
            if time.monotonic() > deadline:
                return []
            if time.monotonic() - self.saved > SAVE_SECONDS[self.plan.device]:
                self._save()
            try:
                batch = self.batches.get(timeout=1)
            except queue.Empty:
                continue
            if batch is None:
                if self.helpers[0].wait():
                    raise SystemExit("the source of batches has failed")
                return []
            batches.append(batch)
        return batches

    def _learn(self, batches: list[Batch], base_rate: float) -> None:
        decay = (1 + self.learner.samples_learned / DECAY_SAMPLES) ** -0.5
        self.learner.step(batches, base_rate * self.plan.rate_factor * decay)

    def _save(self) -> None:
        run, learner, before = self.run, self.learner, self.before
        minutes = (time.monotonic() - self.start) / 60
        progress = Progress(
            core_hours=before.core_hours + cpu_hours() - self.cpu_before,
            gpu_minutes=before.gpu_minutes + (minutes if self.plan.device == "cuda" else 0),
            samples_drawn=before.samples_drawn + learner.samples_learned - self.samples_before,
        )
        weights.save(learner.average, learner.samples_learned, run.latest)
        weights.save(learner.network, learner.samples_learned, run.learning)
        learner.save(run.checkpoint)
        run.write_progress(progress)
        if self.export:
            run.export(self.export)
        line = f"{minutes:5.1f} min  {progress.core_hours:.2f} core hours"
        line += f"  {run.games.stat().st_size / 1e6:.0f} MB of games"
        line += f"  {progress.samples_drawn:,} samples learned"
        print(line + learner.tally.take(), flush=True)
        self.saved = time.monotonic()
