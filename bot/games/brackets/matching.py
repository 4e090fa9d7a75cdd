"""The cheapest way to pair off as many as can be."""

from collections.abc import Mapping

from bot.games.brackets.progress import Pairing


def cheapest(costs: Mapping[Pairing, int]) -> list[Pairing]:
    """Choose among the pairings that are given, in which nobody may then appear twice."""
    # It loads numpy, which no other command should wait for.
    import rustworkx

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    ceiling = 1 + max(costs.values(), default=0)
    graph.extend_from_weighted_edge_list([(*pair, ceiling - cost) for pair, cost in costs.items()])
    chosen = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted(pair if pair in costs else (pair[1], pair[0]) for pair in chosen)
