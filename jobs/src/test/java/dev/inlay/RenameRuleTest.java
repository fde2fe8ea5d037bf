package dev.inlay;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import dev.inlay.internal.fs.Store;
import java.util.Set;
import org.junit.Test;

/** File systems disagree about renames, so only one class may ask for them. */
public class RenameRuleTest {
  private static final Set<String> RENAMES =
      Set.of("rename", "renameTo", "move", "moveFromLocalFile", "moveToLocalFile", "replaceFile");

  @Test
  public void everyRenameGoesThroughStore() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Store.class)
        .and()
        .haveSimpleNameNotEndingWith("FileSystem")
        .should()
        .accessTargetWhere(DescribedPredicate.describe("renames a file", RenameRuleTest::renames))
        .check(ModuleRulesTest.PRODUCT);
  }

  private static boolean renames(JavaAccess<?> access) {
    String owner = access.getTargetOwner().getName();
    return RENAMES.contains(access.getName())
        && owner.matches("java\\.n?io\\..*|org\\.apache\\.hadoop\\..*|.*FileSystem");
  }
}
