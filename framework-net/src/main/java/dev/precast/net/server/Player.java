package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.actor.Replication;
import dev.precast.id.ActorId;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.recording.KillCams;
import dev.precast.net.internal.support.Checks;
import dev.precast.net.internal.wire.Hello;
import dev.precast.net.internal.wire.Messages;
import dev.precast.net.transport.DatagramPath;
import dev.precast.net.transport.Destination;
import dev.precast.world.World;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Someone who has joined, and the same object across reconnects and new logins. Use it on the server's thread. */
public final class Player {
    private final long id;
    private final String identity;
    private final Settings settings;
    private final PlayerCounters counters;

    /** Null unless an identity came through a {@link MatchRouter}. */
    final Logins.@Nullable Claim claim;

    /** Null for a guest, and on a server without a store. */
    final @Nullable HeldCharacter held;

    String resumeToken = "";

    @Nullable
    PlayerConnection link;

    /** Set by a kick; the player table acts on it between ticks. */
    @Nullable
    String leaveReason;

    String lostReason = "";
    double secondsAway;
    long nextKey = 1;

    /**
     * Identifies the client whose connection was admitted last. The next field says which of its connections that was.
     */
    String firstToken = "";

    int attempt;

    /** How far away the last of their nearest actors was; zero if there were too few. It only speeds a search up. */
    float lastReach;

    private final PlayersByActor holders;
    private boolean hasLeft;
    private @Nullable Actor actor;

    Player(
            long id,
            String identity,
            Logins.@Nullable Claim claim,
            @Nullable HeldCharacter held,
            Settings settings,
            ServerCounters totals,
            PlayersByActor holders) {
        this.holders = holders;
        this.id = id;
        this.identity = identity;
        this.claim = claim;
        this.held = held;
        this.settings = settings;
        this.counters = new PlayerCounters(totals);
    }

    /** Counts up from 1, and is never reused by this server. The client knows it too. */
    public long id() {
        return id;
    }

    /**
     * The name that the {@link ServerBuilder#authenticator authenticator} gave this player, unique on this server;
     * empty for a guest.
     */
    public String identity() {
        return identity;
    }

    /** The world that this player is in, to spawn their actor. */
    public World world() {
        return settings.world();
    }

    /** The controlled actor, also after the player has left; null for a spectator, and once it has despawned. */
    public @Nullable Actor actor() {
        return actor != null && actor.exists() ? actor : null;
    }

    /**
     * Gives the player this actor in place of any other. Presses meant for the one before are rejected. If the
     * actor's player is away with their place held, they lose it and come back as a spectator. An actor that has
     * an owner leaves that owner. If it is part of this player's {@linkplain #character character}, it stays so, and
     * gets the character as its owner when the player lets go.
     *
     * @throws IllegalArgumentException if a connected player has the actor, it has despawned, or its replication is
     *     {@link Replication#MINIMAL}
     */
    public void control(Actor controlled) {
        setActor(requireNonNull(controlled, "controlled"));
    }

    /** Lets go of the actor, which stays in the world. A player starts as a spectator. */
    public void spectate() {
        setActor(null);
    }

    /**
     * The actor that is saved as this player's character, with all that it owns; null until a new character has one. That is the loaded
     * actor, or else the first that the player controls. It stays so while they control a vehicle or spectate. Once it has despawned, it
     * is saved as it last was, until they control another of its archetype.
     *
     * @throws IllegalStateException for a guest, and on a server without {@link ServerBuilder#characters}. So do all methods about
     *     characters.
     */
    public @Nullable Actor character() {
        PlayedCharacter played = requireCharacter().played();
        if (!hasLeft) {
            followCharacter();
        }
        return played.main();
    }

    /**
     * Saves this actor as the character from now on, as after a change of class. The actor before stays in the world.
     *
     * @throws IllegalArgumentException if it is another player's character, or of another world
     * @throws IllegalStateException after {@code onLeave} has returned
     */
    public void setCharacter(Actor main) {
        Simulation.of(world()).own(main);
        requireChangeable().setMain(main);
    }

    /** A copy of the game's own bytes that are saved with the character, such as an inventory. A new character has none. */
    public byte[] data() {
        return requireCharacter().played().data.clone();
    }

    /**
     * Replaces those bytes with a copy of these. Call it whenever they change, so that each save has the bytes and the
     * actors from the same moment.
     *
     * @throws IllegalArgumentException past 4 MiB
     * @throws IllegalStateException after {@code onLeave} has returned, since no later change is saved
     */
    public void setData(byte[] bytes) {
        Checks.within("The size of a character's data in bytes", bytes.length, 0, StoredCharacter.MAX_DATA_BYTES);
        requireChangeable().data = bytes.clone();
    }

    /**
     * The parts of the loaded character that did not fit these rules, as in
     * {@link dev.precast.world.Restored#leftOut()}.
     */
    public List<String> leftOut() {
        return requireCharacter().played().leftOut;
    }

    /**
     * Saves the character soon after the present tick. An authority hook may call this too. The stage completes inside {@link
     * GameServer#update} once the save is durable, so never wait for it on the server's thread. A write that fails is tried again. The
     * stage fails only if the save will never be made, as when another server has taken the character, or the
     * player had already left.
     */
    public CompletionStage<Void> save() {
        HeldCharacter character = requireCharacter();
        return character.isPlaying() ? character.writer.save() : CompletableFuture.failedStage(tooLate());
    }

    /**
     * Moves the player, with their character, to a server or match that has the same store. They play on here until the destination has a
     * place for them, and then leave in the usual way. If it refuses them or cannot be reached, they stay. The stage completes inside
     * {@link GameServer#update}.
     *
     * @return why the player stayed, in words for a person, which may be the client's text. It is empty once the destination has a
     *     place for the player, and this server has saved and removed them.
     */
    public CompletionStage<Optional<String>> transfer(Destination destination) {
        return requireCharacter().transfer(requireNonNull(destination, "destination"));
    }

    private HeldCharacter requireCharacter() {
        if (held == null) {
            throw new IllegalStateException(this
                    + " has no character. That takes ServerBuilder.characters, and an identity that is not empty.");
        }
        return held;
    }

    private PlayedCharacter requireChangeable() {
        if (!requireCharacter().isPlaying()) {
            throw tooLate();
        }
        return requireCharacter().played();
    }

    private IllegalStateException tooLate() {
        return new IllegalStateException(
                this + " has left, and the last save of their character is taken. Make last changes in onLeave.");
    }

    void followCharacter() {
        requireCharacter().played().follow(actor);
    }

    void takeCharacter(HeldCharacter character) {
        character.play(this);
        Actor main = character.played().main();
        if (main != null && main.exists()) {
            control(main);
        }
    }

    /** False while the player's place is held for a reconnect, and after they have left. */
    public boolean isConnected() {
        return link != null && leaveReason == null;
    }

    /** What this player's snapshots travel on now; null while their place is held, and after they have left. */
    public @Nullable DatagramPath datagramPath() {
        return link == null ? null : link.datagramPath();
    }

    /**
     * Sends one of the game's own messages, reliably and in order. It is dropped unless {@link #isConnected()}.
     *
     * @throws IllegalArgumentException past 64 KiB
     */
    public void send(byte[] message) {
        ByteBuffer framed = Messages.game(message);
        if (link != null && leaveReason == null) {
            link.sendMessage(framed);
        }
    }

    /**
     * Sends a recording of the last seconds, within their budget, to the client's {@code onKillCam}. It has only what
     * they were sent at the time. It takes the place of any that is under way, and is dropped unless
     * {@link #isConnected()}.
     *
     * @param alsoShown actors to put in even where relevance left them out, such as the killer; never while concealed
     * @throws IllegalStateException unless the builder called {@link ServerBuilder#killCams}
     * @throws IllegalArgumentException if the length is more than the server keeps
     */
    public void sendKillCam(Duration length, ActorId... alsoShown) {
        KillCams killCams = settings.killCams();
        if (killCams == null) {
            throw new IllegalStateException("This server keeps no past. Call ServerBuilder.killCams.");
        }
        Iterator<byte[]> clip = killCams.clip(id, length, List.of(alsoShown));
        if (link != null && leaveReason == null) {
            link.sendKillCam(clip);
        }
    }

    /** Removes the player, with no reconnect, by the end of this update or the next. The client gets the reason. */
    public void kick(String reason) {
        if (leaveReason == null) {
            leaveReason = requireNonNull(reason, "reason");
        }
    }

    /**
     * Asks {@link Relevance} again before the next tick or snapshot, for a change that cannot wait, such as a teleport.
     */
    public void refreshRelevance() {
        if (link != null) {
            link.relevance.invalidate();
        }
    }

    /**
     * The actors that {@link Relevance} chooses for this player now, without the concealed ones. It is for tests and
     * debug views.
     */
    public List<ActorView> relevantActors() {
        List<ActorView> chosen = new ArrayList<>();
        settings.relevance().choose(this, world(), (candidate, priority) -> {
            if (priority > 0 && candidate.exists() && !isConcealed(candidate)) {
                chosen.add(candidate);
            }
        });
        return chosen;
    }

    /** Live, and safe to read from any thread. */
    public PlayerCounters counters() {
        return counters;
    }

    boolean isConcealed(ActorView candidate) {
        Actor own = actor();
        return !candidate.equals(own)
                && candidate instanceof Actor other
                && other.isConcealedFrom(own == null ? 0 : own.team());
    }

    private void setActor(@Nullable Actor controlled) {
        Player rival = controlled == null || hasLeft ? null : holders.rivalFor(controlled, this);
        PlayedCharacter played = held != null && held.isPlaying() ? held.played() : null;
        if (played != null) {
            played.follow(actor);
        }
        Actor mount = played != null && controlled != null && played.isMount(controlled) ? controlled : null;
        if (link != null) {
            link.session.control(controlled);
        }
        if (rival != null) {
            rival.spectate();
        }
        holders.move(this, actor, hasLeft ? null : controlled);
        actor = controlled;
        if (played != null) {
            played.follow(controlled);
            played.ride(mount);
        }
        refreshRelevance();
    }

    void leave() {
        hasLeft = true;
        holders.move(this, actor, null);
    }

    @Override
    public String toString() {
        return "player " + id;
    }

    /** Whether a later connection of this hello's client has been let in already. */
    boolean hasOvertaken(Hello hello) {
        return hello.firstToken().equals(firstToken) && hello.attempt() < attempt;
    }
}
