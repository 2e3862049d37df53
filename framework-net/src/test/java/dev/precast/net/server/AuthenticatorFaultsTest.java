package dev.precast.net.server;

import static dev.precast.net.testing.Game.FAR;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.testing.Game;
import dev.precast.net.testing.Logged;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AuthenticatorFaultsTest {
    static List<Supplier<Throwable>> throwables() {
        return List.of(
                IOException::new,
                InterruptedException::new,
                AssertionError::new,
                StackOverflowError::new,
                NoClassDefFoundError::new,
                Throwable::new,
                Unprintable::new);
    }

    @ParameterizedTest
    @MethodSource("throwables")
    void whateverAnAuthenticatorThrowsCostsOnlyThatClient(Supplier<Throwable> thrown) {
        assertOnlyThatClientIsRefused(token -> sneak(thrown.get()));
    }

    @ParameterizedTest
    @MethodSource("throwables")
    void whateverItsAnswerFailsWithCostsOnlyThatClient(Supplier<Throwable> thrown) {
        assertOnlyThatClientIsRefused(token -> CompletableFuture.failedFuture(thrown.get()));
    }

    private static void assertOnlyThatClientIsRefused(Function<String, ? extends CompletionStage<Admission>> broken) {
        Function<String, ? extends CompletionStage<Admission>> authenticator = token ->
                token.equals("bad") ? broken.apply(token) : CompletableFuture.completedFuture(Admission.accept(token));
        SimulatedMatch match = SimulatedMatch.start(1, Game.server().authenticator(authenticator));
        match.tolerateFaults();
        SimulatedClient earlier = match.join(FAR);
        GameClient refused = match.connect(FAR, Game.client().token("bad")).client();
        SimulatedClient alongside = match.connect(FAR, Game.client());

        String log = Logged.during(() -> match.run(ofSeconds(2)));

        assertThat(log).contains("The authenticator failed");
        assertThat(refused.closeReason()).isEqualTo("the server could not check the token");
        assertThat(List.of(earlier, alongside)).allMatch(each -> each.client().status() == ClientStatus.PLAYING);
        assertThat(match.server().players()).hasSize(2);
    }

    /** Throws a checked exception without declaring it, as Kotlin and Scala do. */
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> CompletableFuture<Admission> sneak(Throwable thrown) throws T {
        throw (T) thrown;
    }

    @SuppressWarnings("serial")
    private static final class Unprintable extends RuntimeException {
        @Override
        public String getMessage() {
            throw new IllegalStateException("not even a message");
        }
    }
}
