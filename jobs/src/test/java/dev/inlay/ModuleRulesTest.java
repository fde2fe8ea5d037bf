package dev.inlay;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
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
        .definedBy("dev.inlay.job..", "dev.inlay.dataset..", "dev.inlay.asset..", "dev.inlay.sky..")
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
