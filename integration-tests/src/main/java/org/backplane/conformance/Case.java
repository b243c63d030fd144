package org.backplane.conformance;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method without parameters as a case of a {@link Suite}. The method {@code keepOrder} of the class
 * {@code MessageCases} is the case {@code message.keepOrder}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Case {}
