package io.warren.curator.formation;

import java.util.List;

/**
 * What a round of visits found.
 *
 * @param problems for each node that gave no answer, a phrase that names it and says why
 */
public record Survey(List<Standing> answers, List<String> problems) {}
