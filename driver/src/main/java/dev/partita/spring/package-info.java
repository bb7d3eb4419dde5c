/**
 * What Spring Boot 3.5 and 4 and Spring Data JDBC need to know of Partita. Only Spring loads it,
 * through {@code META-INF/spring.factories}, and no other package may import Spring. It uses only
 * the types that have one name in both versions of Spring Boot.
 */
@NullMarked
package dev.partita.spring;

import org.jspecify.annotations.NullMarked;
