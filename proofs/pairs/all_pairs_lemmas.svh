// Without a grid, A has been announced once the search is past it.

always @* if (on_b && (searching || found)) lemma_search : assert (announced == (collide && a < undecided));
