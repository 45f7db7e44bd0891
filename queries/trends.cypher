// What rose or fell most between two years, as a share of each year's papers.
// $rising is true for what rose, false for what fell.
// $named is true for proper names (DPO, GSM8K), false for general terms (tasks among them).
// $type is Method, Model, Benchmark, Task or Metric; Entity is all of them.
// $venue keeps to the papers of one venue; '' is all.
// Tasks are always general and benchmarks always named, so with those types $named is ignored.
:param from_year => 2024;
:param to_year => 2025;
:param rising => true;
:param named => true;
:param type => 'Entity';
:param venue => '';
:param limit => 20;

MATCH (p:Paper)
WHERE $venue = '' OR toLower(p.venue) = toLower($venue)
WITH sum(CASE WHEN p.year = $from_year THEN 1 ELSE 0 END) AS all_before,
     sum(CASE WHEN p.year = $to_year THEN 1 ELSE 0 END) AS all_after
WHERE all_before > 0 AND all_after > 0
MATCH (p:Paper)-[:USES|COMPARES_WITH|EVALUATES_ON|TRAINS_ON|ADDRESSES|REPORTS]->(e:Entity)
WHERE p.year IN [$from_year, $to_year] AND toLower($type) IN ['entity', toLower(e.type)]
  AND (e.named = $named OR toLower($type) IN ['task', 'benchmark'])
  AND ($venue = '' OR toLower(p.venue) = toLower($venue))
WITH e, all_before, all_after,
     sum(CASE WHEN p.year = $from_year THEN 1 ELSE 0 END) AS papers_before,
     sum(CASE WHEN p.year = $to_year THEN 1 ELSE 0 END) AS papers_after
WITH e, all_before, all_after, papers_before, papers_after,
     papers_after * all_before - papers_before * all_after AS shift
WHERE ($rising AND shift > 0) OR (NOT $rising AND shift < 0)
WITH e, all_before, all_after, papers_before, papers_after
ORDER BY abs(shift) DESC, e.name, e.id LIMIT $limit
RETURN e.name AS name, e.type AS type, papers_before, papers_after,
       round(10000.0 * papers_before / all_before) / 100 AS percent_before,
       round(10000.0 * papers_after / all_after) / 100 AS percent_after;
