package dev.precast.examples.arena;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final JavaClasses ARENA = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackagesOf(LayersTest.class);

    @Test
    void theRulesOfPlayKnowNoNetwork() {
        noClasses()
                .that()
                .resideInAPackage("..arena.play")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.precast.net..", "..arena.match")
                .check(ARENA);
    }

    @Test
    void onlyTheViewDraws() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..arena.view")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.badlogic..", "org.lwjgl..", "..arena.view")
                .check(ARENA);
    }
}
