package dev.precast.net.testkit;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;
import dev.precast.net.client.GameClient;
import dev.precast.prediction.Misprediction;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns listener calls into a recording's events. */
final class RecordingListeners {
    private static final int MOST_DIFFERENCES = 6;

    private RecordingListeners() {}

    private static String describe(Misprediction wrong) {
        return wrong.differences().stream()
                .limit(MOST_DIFFERENCES)
                .map(difference -> "\n  " + difference)
                .collect(Collectors.joining(
                        "", wrong.summary() + "\nIn tick " + wrong.tick() + ", on " + wrong.actor() + ":", ""));
    }

    private static boolean is(@Nullable ActorView actor, ActorId id) {
        return actor != null && actor.id().equals(id);
    }

    private static String describe(Cosmetic view) {
        return view.ability().name() + ": " + view.moment().name().toLowerCase(Locale.ROOT)
                + (view.reason() == null ? "" : " (" + view.reason().name() + ")");
    }

    /** The player's own presses, corrections and one-shots, and the cues of everyone in sight. */
    record OnClient(Recording recording, GameClient client)
            implements PredictionListener, CueListener, AbilityListener {
        @Override
        public void onPress(ActorId actor, PredictionKey key, Ability ability, long tick) {
            recording.event("press", key.toString(), () -> ability.name() + ", stamped with tick " + tick);
        }

        @Override
        public void onOutcome(Outcome outcome) {
            recording.event(
                    outcome.isAccepted() ? "accepted" : "rejected",
                    outcome.key().toString(),
                    () -> outcome.isAccepted() ? "" : outcome.refusal().toString());
        }

        @Override
        public void onMisprediction(Misprediction wrong) {
            recording.event(
                    "rollback",
                    wrong.key().equals(PredictionKey.NONE) ? "" : wrong.key().toString(),
                    () -> describe(wrong));
        }

        @Override
        public void onStallChanged(boolean stalled) {
            recording.event("stall", "", () -> stalled ? "The server has gone unheard." : "The server is back.");
        }

        @Override
        public void onCuePlayed(CueEvent cue) {
            recording.event(
                    cue.isPredicted() ? "predicted" : "played",
                    identity(cue.actor(), cue.id()),
                    () -> "cue " + cue.cue().name() + (is(client.actor(), cue.actor()) ? "" : " on " + cue.actor()));
        }

        @Override
        public void onCueConfirmed(CueEvent cue) {
            recording.event("confirmed", identity(cue.actor(), cue.id()), () -> "");
        }

        @Override
        public void onCueCancelled(CueEvent cue) {
            recording.event("cancelled", identity(cue.actor(), cue.id()), () -> "");
        }

        @Override
        public void onMoment(Cosmetic view) {
            moment(view.isPredicted() ? "predicted" : "played", view);
        }

        @Override
        public void onMomentConfirmed(Cosmetic view) {
            moment("confirmed", view);
        }

        @Override
        public void onMomentCancelled(Cosmetic view) {
            moment("cancelled", view);
        }

        private void moment(String type, Cosmetic view) {
            if (is(client.actor(), view.actor().id())) {
                recording.event(type, identity(view.actor().id(), view.id()), () -> describe(view));
            }
        }

        private static String identity(ActorId actor, long id) {
            return actor.value() + "/" + id;
        }
    }

    /** When the server answered each press, and which effects the player's actor had there. */
    record OnServer(Recording recording, Supplier<@Nullable ActorView> player)
            implements PredictionListener, ActorListener {
        @Override
        public void onOutcome(Outcome outcome) {
            if (is(player.get(), outcome.actor())) {
                recording.event("decided", outcome.key().toString(), () -> "");
            }
        }

        @Override
        public void onEffectChanged(ActorView actor, Effect effect, int fromStacks, int toStacks) {
            if (is(player.get(), actor.id()) && !effect.equals(Effect.COOLDOWN) && (fromStacks == 0 || toStacks == 0)) {
                recording.event(toStacks > 0 ? "effect-on" : "effect-off", effect.name(), effect::name);
            }
        }
    }
}
