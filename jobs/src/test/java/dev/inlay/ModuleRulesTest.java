package dev.inlay;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.NullMarked;
import org.junit.Test;

public class ModuleRulesTest {
  static {
    // The rules need only the libraries' names, and reading their classes takes seconds.
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
  }

  private static final String FORMATS = "text|ecsv|fits|avro|parquet|json|orc|votable|described";

  static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("/test-classes/"))
          .withImportOption(location -> !location.contains("/dev/inlay/testing/"))
          .importPackages("dev.inlay");

  @Test
  public void modulesDependOnlyDownwards() {
    layeredArchitecture()
        .consideringOnlyDependenciesInAnyPackage("dev.inlay..")
        .layer("input")
        .definedBy("dev.inlay.input..")
        .layer("output")
        .definedBy("dev.inlay.output..")
        .layer("command line")
        .definedBy("dev.inlay.cli..", "dev.inlay.oozie..")
        .layer("jobs")
        .definedBy(
            "dev.inlay.job..",
            "dev.inlay.dataset..",
            "dev.inlay.asset..",
            "dev.inlay.sky..",
            "dev.inlay.interop..")
        .whereLayer("command line")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("jobs")
        .mayOnlyBeAccessedByLayers("command line")
        .whereLayer("input")
        .mayOnlyBeAccessedByLayers("jobs", "command line")
        .whereLayer("output")
        .mayOnlyBeAccessedByLayers("jobs", "command line")
        .check(PRODUCT);
  }

  @Test
  public void featuresFormNoCycle() {
    slices()
        .matching("dev.inlay.(job|dataset|asset|sky|interop|cli|oozie)..")
        .should()
        .beFreeOfCycles()
        .check(PRODUCT);
  }

  @Test
  public void noFormatUsesAnother() {
    slices()
        .matching("dev.inlay.input.(" + FORMATS + ")..")
        .should()
        .notDependOnEachOther()
        .check(PRODUCT);
    slices()
        .matching("dev.inlay.output.(" + FORMATS + ")..")
        .should()
        .notDependOnEachOther()
        .check(PRODUCT);
  }

  @Test
  public void theInputsRoomsFormNoCycleAndKnowNoFormat() {
    slices().matching("dev.inlay.input.internal.(*)..").should().beFreeOfCycles().check(PRODUCT);
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.inlay.input", "dev.inlay.input.internal..", "dev.inlay.input.spi..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.inlay.input.(" + FORMATS + ")..")
        .check(PRODUCT);
  }

  @Test
  public void aFormatKnowsNothingOfPlanning() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.inlay.input.(" + FORMATS + ")..", "dev.inlay.input.spi..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.inlay.input.internal.(listing|columns|rows|rejects|task|scan)")
        .check(PRODUCT);
  }

  /**
   * Core's internals are there for all. Before you add to this list, see if the code belongs in
   * core.
   */
  @Test
  public void jobsUseOnlyTheseInternalsOfTheFormatModules() {
    assertThat(
            PRODUCT.stream()
                .filter(type -> !isInFormatModule(type.getPackageName()))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(use -> use.getTargetClass().getBaseComponentType().getPackageName())
                .filter(name -> isInFormatModule(name) && name.contains(".internal"))
                .distinct())
        .isNotEmpty()
        .isSubsetOf(
            "dev.inlay.input.internal.scan",
            "dev.inlay.input.internal.task",
            "dev.inlay.input.internal.rows",
            "dev.inlay.input.internal.listing",
            "dev.inlay.input.internal.options",
            "dev.inlay.input.internal.rejects",
            "dev.inlay.output.internal",
            "dev.inlay.output.parquet.internal",
            "dev.inlay.output.parquet.internal.page",
            "dev.inlay.output.text.internal");
  }

  private static boolean isInFormatModule(String name) {
    return name.matches("dev\\.inlay\\.(input|output)(\\..*)?");
  }

  @Test
  public void nothingUsesWhatHadoopRelocated() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop.shaded..", "org.apache.hadoop.thirdparty..")
        .check(PRODUCT);
  }

  /** So a read with no expression never loads it, even if it has a field that could hold one. */
  @Test
  public void onlyWhatReadsAnExpressionUsesJexl() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.expression\\.(Syntax|Translator)")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.commons.jexl3..")
        .check(PRODUCT);
  }

  @Test
  public void onlyTheCommandLinePrintsOrExits() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.inlay.cli..")
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(PRODUCT);
  }

  @Test
  public void thePublicApiShowsNoRelocatedOrInternalType() {
    List<JavaMember> api =
        PRODUCT.stream()
            .filter(type -> isVisible(type) && !type.getPackageName().contains(".internal"))
            .filter(type -> type.getEnclosingClass().map(ModuleRulesTest::isVisible).orElse(true))
            .flatMap(type -> type.getMembers().stream())
            .filter(
                member ->
                    isVisible(member) && !member.getModifiers().contains(JavaModifier.SYNTHETIC))
            .toList();
    var hidden =
        resideInAnyPackage(
            "org.apache.avro..",
            "org.apache.parquet..",
            "com.fasterxml..",
            "org.apache.commons..",
            "com.opencsv..",
            "org.yaml..",
            "picocli..",
            "dev.inlay..internal..");
    assertThat(api)
        .isNotEmpty()
        .noneMatch(member -> member.getAllInvolvedRawTypes().stream().anyMatch(hidden));
  }

  private static boolean isVisible(HasModifiers element) {
    return !Collections.disjoint(
        element.getModifiers(), Set.of(JavaModifier.PUBLIC, JavaModifier.PROTECTED));
  }

  @Test
  public void everyPackageIsCheckedForNulls() {
    assertThat(PRODUCT.stream().map(JavaClass::getPackage).distinct())
        .allMatch(each -> each.isAnnotatedWith(NullMarked.class));
  }
}
