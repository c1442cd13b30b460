datasets: []
