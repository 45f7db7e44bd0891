// How many papers name something, or are in a topic, year by year.
// $name names an Entity or Topic; its versions count too.
// $venue keeps to the papers of one venue; '' is all.
:param name => 'DPO';
:param venue => '';

MATCH (asked)
WHERE (asked:Entity OR asked:Topic) AND (asked.id = $name
  OR any(a IN coalesce(asked.aliases, []) + [asked.name] WHERE toLower(a) = toLower($name)))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
MATCH (asked)<-[:VERSION_OF|PART_OF*0..]-(version)
MATCH (version)<--(p:Paper)
WHERE p.year IS NOT NULL AND ($venue = '' OR toLower(p.venue) = toLower($venue))
WITH p.year AS year, count(DISTINCT p) AS papers
MATCH (any_paper:Paper)
WHERE any_paper.year = year AND ($venue = '' OR toLower(any_paper.venue) = toLower($venue))
WITH year, papers, count(any_paper) AS all_papers
RETURN year, papers, all_papers, round(10000.0 * papers / all_papers) / 100 AS percent
ORDER BY year;
