// How many papers name something, year by year.
// $name names an Entity; its versions count too.
:param name => 'DPO';

MATCH (asked:Entity)
WHERE asked.id = $name OR any(a IN asked.aliases + [asked.name] WHERE toLower(a) = toLower($name))
WITH asked ORDER BY asked.id = $name DESC, asked.name = $name DESC, asked.papers DESC, asked.id LIMIT 1
MATCH (asked)<-[:VERSION_OF*0..]-(version:Entity)
MATCH (version)<--(p:Paper)
WHERE p.year IS NOT NULL
WITH p.year AS year, count(DISTINCT p) AS papers
MATCH (any_paper:Paper)
WHERE any_paper.year = year
WITH year, papers, count(any_paper) AS all_papers
RETURN year, papers, all_papers, round(10000.0 * papers / all_papers) / 100 AS percent
ORDER BY year;
