package dev.partita.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Reads URLs and connects to none, so these may name the real services. */
class PropertyInfoTest {
  @Test
  void aDataSourceShowsNoPassword() {
    assertThat(new PartitaDataSource("jdbc:partita:azure:shop;password=hunter2").getUrl())
        .isEqualTo("jdbc:partita:azure:shop");
  }

  @Test
  void toolsAreOfferedOnlyWhatTheStoreTakes() {
    assertThat(new PartitaDriver().getPropertyInfo("jdbc:partita:dynamodb:", null))
        .extracting(property -> property.name)
        .contains("user", "password", "endpoint", "scanPolicy")
        .doesNotContain("clock", "sync", "profile");
    assertThat(
            new PartitaDriver().getPropertyInfo("jdbc:partita:azure:shop;password=hunter2", null))
        .extracting(property -> property.value)
        .doesNotContain("hunter2");
  }
}
