package manual;

import static org.assertj.core.api.Assertions.assertThat;

import game.Offline;
import game.Online;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;

/** Runs the tutorial's two programs, and checks what the page says that they print. */
class TutorialPageTest {
    private static String outputOf(Executable program) throws Throwable {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream usual = System.out;
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            program.execute();
        } finally {
            System.setOut(usual);
        }
        return printed.toString(StandardCharsets.UTF_8);
    }

    @Test
    void theOfflineGameSpendsTheStamina() throws Throwable {
        assertThat(outputOf(() -> Offline.main(new String[0])).lines()).containsExactly("stamina 75.0");
    }

    @Test
    @Timeout(60)
    void theClientSpendsItBeforeTheServerConfirms() throws Throwable {
        assertThat(outputOf(() -> Online.main(new String[0])).lines())
                .containsSubsequence("connecting", "predicted 75.0, server 100.0", "predicted 75.0, server 75.0");
    }
}
