// The puzzle as a minimum cut, for general flow libraries. The graph holds the lattice alone.

#pragma once

#include <lemon/preflow.h>
#include <lemon/smart_graph.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <string>
#include <vector>

constexpr int UNCUTTABLE = 100;

/// Each lattice cell is an entry and an exit, joined by the cost of removing it. All the starts are
/// one vertex, and holes get none. The text is trusted, not checked.
class Network {
 public:
  static constexpr int STARTS = 0, GOAL = 1;

  explicit Network(const std::string& text)
      : cells_(text.data()), side_(static_cast<int>(text.find('\n'))) {
    const int goal = static_cast<int>(text.find('$'));
    top_ = goal / (side_ + 1) % 3, left_ = goal % (side_ + 1) % 3;
    rows_ = (side_ - top_ + 2) / 3, columns_ = (side_ - left_ + 2) / 3;
    entries_.reserve(static_cast<size_t>(rows_ * columns_));
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) {
        const char kind = *cell(row, column);
        entries_.push_back(kind == '.' ? vertices : kind == 'b' ? STARTS : kind == '$' ? GOAL : -1);
        if (kind == '.') vertices += 2;
      }
    }
  }

  /// The network is symmetric, so these arcs serve a flow in either direction.
  template <class Add>
  void arcs(Add add) const {
    const auto exit = [](int entry) { return entry > GOAL ? entry + 1 : entry; };
    const auto cost = [](char kind) { return kind == 'H' ? 0 : kind == '.' ? 1 : UNCUTTABLE; };
    const auto join = [&](int a, int b, const char* from, int step) {
      const int capacity = cost(from[step]) + cost(from[2 * step]);
      if (b < 0 || a == b || capacity == 0) return;
      add(exit(a), b, capacity);
      add(exit(b), a, capacity);
    };
    const int* entry = entries_.data();
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column, ++entry) {
        if (*entry < 0) continue;
        if (*entry > GOAL) add(*entry, *entry + 1, 1);
        if (column + 1 < columns_) join(*entry, entry[1], cell(row, column), 1);
        if (row + 1 < rows_) join(*entry, entry[columns_], cell(row, column), side_ + 1);
      }
    }
  }

  int vertices = 2;

 private:
  const char* cell(int row, int column) const {
    return cells_ + (top_ + 3 * row) * (side_ + 1) + left_ + 3 * column;
  }

  const char* cells_;
  int side_, top_, left_, rows_, columns_;
  std::vector<int> entries_;
};

inline int as_answer(int cut) { return cut >= UNCUTTABLE ? -1 : cut; }

/// Only Preflow's first phase runs, as that gives the cut's value.
inline int with_lemon(const std::string& text, int source) {
  using Graph = lemon::SmartDigraph;
  const Network network(text);
  Graph graph;
  std::vector<int> capacities;
  graph.reserveNode(network.vertices);
  graph.reserveArc(3 * network.vertices);
  capacities.reserve(static_cast<size_t>(3 * network.vertices));
  for (int vertex = 0; vertex < network.vertices; ++vertex) graph.addNode();
  network.arcs([&](int from, int to, int capacity) {
    graph.addArc(Graph::nodeFromId(from), Graph::nodeFromId(to));
    capacities.push_back(capacity);
  });
  Graph::ArcMap<int> map(graph);
  for (int arc = 0; arc < graph.arcNum(); ++arc)
    map[Graph::arcFromId(arc)] = capacities.data()[arc];
  lemon::Preflow<Graph> flow(graph, map, Graph::nodeFromId(source), Graph::nodeFromId(1 - source));
  flow.runMinCut();
  return as_answer(flow.flowValue());
}

inline int with_boost(const std::string& text, int source) {
  using Traits = boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>;
  struct Arc {
    int capacity, residual;
    Traits::edge_descriptor reverse;
  };
  const Network network(text);
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Arc> graph(
      static_cast<size_t>(network.vertices));
  network.arcs([&](int from, int to, int capacity) {
    const auto a = static_cast<size_t>(from), b = static_cast<size_t>(to);
    const auto forward = add_edge(a, b, Arc{capacity, 0, {}}, graph).first;
    const auto backward = add_edge(b, a, Arc{0, 0, forward}, graph).first;
    graph[forward].reverse = backward;
  });
  return as_answer(boost::boykov_kolmogorov_max_flow(
      graph, get(&Arc::capacity, graph), get(&Arc::residual, graph), get(&Arc::reverse, graph),
      get(boost::vertex_index, graph), static_cast<size_t>(source),
      static_cast<size_t>(1 - source)));
}
