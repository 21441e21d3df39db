"""Deliveries, edits, withdrawals and decisions in any order, against a model of what they should come to."""

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

CLAIMS = st.fixed_dictionaries(
    {
        "eventDate": st.sampled_from(["2024-03-01", "2024-03-02"]),
        "identificationQualifier": st.sampled_from(["", "cf."]),
        "locality": st.sampled_from(["north", "south"]),
    }
)
DELIVERIES = st.dictionaries(st.integers(0, 3), CLAIMS, min_size=1)


def test_any_history_matches_the_model(scheme, tmp_path_factory):
    class Nights(RuleBasedStateMachine):
        @initialize(delivery=DELIVERIES)
        def start(self, delivery):
            scheme.out = tmp_path_factory.mktemp("out")
            self.current, self.decided, self.versions = {}, {}, 0
            self.deliver(delivery, append=False)

        @rule(delivery=DELIVERIES, append=st.booleans())
        def deliver(self, delivery, append):
            scheme.run([scheme.sighting(key, **claim) for key, claim in delivery.items()], *["--append"] * append)
            self.versions += sum(claim != self.current.get(key) for key, claim in delivery.items())
            self.current = (self.current if append else {}) | delivery

        @rule(key=st.integers(0, 3), decision=st.sampled_from(["accept", "reject"]))
        def decide(self, key, decision):
            scheme.decide(**{f"r{key}": decision}, status=0 if key in self.current else 2)
            if key in self.current:
                self.decided[key] = decision, self.current[key]["eventDate"]

        def expected(self, key, claim):
            if key not in self.decided:
                return "review" if claim["identificationQualifier"] else "accepted"
            decision, day = self.decided[key]
            return f"{decision}ed" if day == claim["eventDate"] else "review"

        @invariant()
        def the_publication_is_the_models(self):
            assert scheme.statuses() == {f"r{key}": self.expected(key, claim) for key, claim in self.current.items()}
            assert scheme.sql("SELECT count(*) FROM versions") == [(self.versions,)]
            assert sorted(scheme.sql("SELECT occurrenceID, eventDate, locality FROM source_rows")) == [
                (f"r{key}", claim["eventDate"], claim["locality"]) for key, claim in sorted(self.current.items())
            ]

    seeded = settings(
        max_examples=3,
        stateful_step_count=7,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Nights, settings=seeded)
