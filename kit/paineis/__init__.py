"""Os painéis e os gráficos das aulas."""
