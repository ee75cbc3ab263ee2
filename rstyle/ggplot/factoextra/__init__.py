"""factoextra's plots and tables, of principal components and of clusters."""
