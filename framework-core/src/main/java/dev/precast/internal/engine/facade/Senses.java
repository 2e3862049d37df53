package dev.precast.internal.engine.facade;

import dev.precast.actor.Seen;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.sight.Nearby;
import dev.precast.internal.sight.Others;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.variable.Vec3;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * Answers one predicted call's queries about other actors, limited to the values that its ability or system declared.
 */
final class Senses {
    private final StepContext context;
    private final SystemStep step;
    private final Pool<SeenActor> actors;
    private final Pool<Found> lists = new Pool<>(Found::new);
    private final Nearby search = new Nearby();

    Senses(StepContext context, SystemStep step) {
        this.context = context;
        this.step = step;
        actors = new Pool<>(() -> new SeenActor(context.layout, this));
    }

    void forget() {
        actors.truncate(0);
        lists.truncate(0);
    }

    SightLayout.Clearance clearance() {
        SightLayout.Clearance clearance = step.clearance();
        if (clearance == null) {
            throw new IllegalStateException(
                    "This code looks at other actors without saying so. Call sees(...) on the ability's builder, or give the system a Sight.");
        }
        return clearance;
    }

    void require(boolean isDeclared, Compiled<?> value) {
        if (!isDeclared) {
            throw new IllegalStateException(
                    clearance().reader + " reads " + value + " of another actor. Add that to what it sees.");
        }
    }

    Others others() {
        return context.host.surroundings(step.state()).others(step.state(), context.view);
    }

    @Nullable
    Seen find(long id) {
        clearance();
        ActorState own = step.state();
        ActorState member =
                id == own.id() ? own : context.host.surroundings(own).findMember(id);
        SeenActor seen = actors.add().show(member == null ? id : member.id(), member);
        if ((member == null && !seen.fetch()) || seen.isConcealedFrom(own)) {
            actors.removeLast();
            return null;
        }
        return seen;
    }

    List<Seen> near(float x, float y, float z, float radius) {
        search.begin(x, y, z, radius);
        return runSearch();
    }

    List<Seen> near(Vec3 from, Vec3 to, float radius) {
        search.begin(from, to, radius);
        return runSearch();
    }

    private List<Seen> runSearch() {
        context.layout.sight.requirePosition();
        for (VariableInfo axis : context.layout.sight.position) {
            if (!clearance().allows(axis)) {
                throw new IllegalStateException(clearance().reader + " calls near, which reads " + axis
                        + " as part of the position. Add that to what it sees.");
            }
        }
        long ownId = step.state().id();
        Surroundings around = context.host.surroundings(step.state());
        around.others(step.state(), context.view).collect(search);
        around.collectMembers(step.state(), search);
        search.sort();

        Found found = lists.add();
        found.first = actors.size();
        for (int i = 0; i < search.size(); i++) {
            long id = search.id(i);
            boolean isMember = search.rank(i) < 0;
            if (id != ownId && (isMember || around.findMember(id) == null)) {
                SeenActor seen = actors.add().show(id, isMember ? around.findMember(id) : null);
                if (seen.isConcealedFrom(step.state())) {
                    actors.removeLast();
                }
            }
        }
        found.size = actors.size() - found.first;
        return found;
    }

    private final class Found extends AbstractList<Seen> implements RandomAccess {
        int first;
        int size;

        @Override
        public Seen get(int index) {
            return actors.get(first + Objects.checkIndex(index, size));
        }

        @Override
        public int size() {
            return size;
        }
    }
}
