package dev.partita.tck.structure;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.InstanceofCheck;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/** Java 17 has no switch over a sealed type, by which the compiler would check this. */
class SealedTypesTest {
  @Test
  void thePlannerHandlesEveryKindOfNode() {
    JavaClasses plan = new ClassFileImporter().importPackages("dev.partita.sql.plan");
    assertThat(plan.get("dev.partita.sql.plan.Node").getAllSubclasses())
        .filteredOn(JavaClass::isRecord)
        .isNotEmpty()
        .isSubsetOf(
            plan.get("dev.partita.sql.plan.Planner").getInstanceofChecks().stream()
                .map(InstanceofCheck::getRawType)
                .toList());
  }
}
