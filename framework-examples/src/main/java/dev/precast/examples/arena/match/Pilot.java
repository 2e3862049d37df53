package dev.precast.examples.arena.match;

import static java.time.Duration.ofMillis;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityListener;
import dev.precast.ability.Controller;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Moment;
import dev.precast.ability.Press;
import dev.precast.ability.Reasons;
import dev.precast.ability.Refusal;
import dev.precast.actor.ActorView;
import dev.precast.examples.arena.play.Body;
import dev.precast.examples.arena.play.Brain;
import dev.precast.examples.arena.play.Field;
import dev.precast.examples.arena.play.Geometry;
import dev.precast.examples.arena.play.Kit;
import dev.precast.examples.arena.play.Tags;
import dev.precast.id.ActorId;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import dev.precast.tag.Tag;
import dev.precast.variable.Payload;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the player's keys and pointer into input and presses, and remembers why the last press failed. */
public final class Pilot implements PredictionListener, AbilityListener {
    private static final float NOTICE_SECONDS = 1.6f;
    private static final Duration INPUT_BUFFER = ofMillis(150);

    private final Match match;
    private final Controller controller;
    private final Brain autopilot;
    private boolean automatic;
    private boolean shooting;
    private boolean hasHealPulsed;
    private float pointerX = Field.WIDTH / 2;
    private float pointerY = Field.HEIGHT / 2;
    private float moveX;
    private float moveY;
    private @Nullable String notice;
    private float noticeEnds;

    Pilot(Match match, Controller controller, long seed) {
        this.match = match;
        this.controller = controller;
        autopilot = new Brain(seed);
        controller.setInputBuffer(INPUT_BUFFER);
    }

    /** Each axis is from -1 to 1. */
    public void move(float x, float y) {
        moveX = x;
        moveY = y;
    }

    /** Points at a place on the field. */
    public void point(float x, float y) {
        pointerX = x;
        pointerY = y;
    }

    /** Presses an ability at the place pointed at. The shot repeats until it is released. */
    public void press(Ability ability) {
        press(ability, 0);
    }

    /** Like {@link #press(Ability)}, for a key whose event waited this long to be handled. */
    public void press(Ability ability, double millisAgo) {
        ActorView self = match.self();
        if (self == null || (ability.equals(Kit.HEAL) && !mayStartHeal(self))) {
            return;
        }
        shooting |= ability.equals(Kit.SHOT);
        Press press = controller.press(ability, Kit.aimed(ability, match.scene(), self, pointerX, pointerY));
        if (!press.isSent() && !press.isBuffered()) {
            explain(ability, press.refusal());
        }
        if (press.isSent()) {
            match.responseTimer().start(press.key(), millisAgo);
        }
    }

    /** A heal that starts on the move would break at once, and cost its whole cooldown. */
    private boolean mayStartHeal(ActorView self) {
        if (self.ability(Kit.HEAL).activation().isRunning()) {
            return false;
        }
        hasHealPulsed = false;
        if ((moveX != 0 || moveY != 0) && whyNot(Kit.HEAL).isEmpty()) {
            tell("Heal: stand still first");
            return false;
        }
        return true;
    }

    /**
     * Safe to call on every key-up. A heal that is released before its first pulse counts as a tap, and keeps running.
     */
    public void release(Ability ability) {
        shooting &= !ability.equals(Kit.SHOT);
        if (hasHealPulsed || !ability.equals(Kit.HEAL)) {
            controller.release(ability);
        }
    }

    /** Why a press now would be refused. */
    public Refusal whyNot(Ability ability) {
        ActorView self = match.self();
        return controller.whyNot(
                ability, self == null ? Payload.EMPTY : Kit.aimed(ability, match.scene(), self, pointerX, pointerY));
    }

    /** Whether the bots' brain is playing for the player. */
    public boolean isAutomatic() {
        return automatic;
    }

    public void setAutomatic(boolean on) {
        automatic = on;
        controller.release(Kit.HEAL);
    }

    /** Why the last press was refused, rejected or cut short; null after a while. */
    public @Nullable String notice() {
        return match.seconds() < noticeEnds ? notice : null;
    }

    /** Gives the controller this frame's input. */
    void steer(float seconds) {
        ActorView self = match.self();
        if (self == null) {
            return;
        }
        if (automatic) {
            autopilot.play(match.scene(), self, controller, seconds);
            return;
        }
        controller.set(Body.MOVE_X, moveX);
        controller.set(Body.MOVE_Y, moveY);
        controller.set(Body.AIM, Geometry.angle(pointerX - self.get(Body.X), pointerY - self.get(Body.Y)));
        if (shooting && whyNot(Kit.SHOT).isEmpty()) {
            press(Kit.SHOT);
        }
    }

    @Override
    public void onBufferedPressDropped(ActorId actor, Ability ability, Refusal refusal) {
        explain(ability, refusal);
    }

    @Override
    public void onOutcome(Outcome outcome) {
        if (!outcome.isAccepted()) {
            tell(Words.name(outcome.ability()) + " rejected by the server: " + Words.reason(outcome.refusal()));
        }
    }

    @Override
    public void onMoment(Cosmetic view) {
        hasHealPulsed |= view.moment() == Moment.PULSE && view.ability().equals(Kit.HEAL) && match.isSelf(view.actor());
        Tag reason = view.reason();
        // Say nothing if the player cancelled the ability or died. onOutcome reports rejections.
        if (reason != null
                && !reason.equals(Reasons.CANCELLED)
                && !reason.equals(Reasons.REJECTED)
                && !reason.equals(Tags.DEAD)
                && match.isSelf(view.actor())
                && Kit.ALL.contains(view.ability())) {
            tell(Words.name(view.ability()) + " interrupted: " + Words.reason(Refusal.of(List.of(reason))));
        }
    }

    private void explain(Ability ability, Refusal refusal) {
        tell(Words.name(ability) + ": " + Words.reason(refusal));
    }

    private void tell(String text) {
        notice = text;
        noticeEnds = match.seconds() + NOTICE_SECONDS;
    }
}
